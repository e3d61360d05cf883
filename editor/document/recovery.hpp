#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <optional>
#include "editor/document/edited_file.hpp"
#include "editor/system/job.hpp"
#include "shared/format/folder_lock.hpp"

namespace kasuri {

/// Unsaved work that an editor left behind when it was killed.
struct LostWork {
  std::string copy;  ///< The file that holds it. Its extension tells its kind.
  std::string title;
  std::string path;        ///< Its own file; empty if it had none.
  std::string folder;      ///< What the paths in the copy start from.
  std::uint64_t base = 0;  ///< The hash_text() of its own file, as the changes found it.
};

/// Keeps a copy of all that is edited, away from its own file.
///
/// Each running editor holds a lock on a folder of its own. The system drops that lock when the
/// editor dies, which is how the next one tells lost work from that of an editor still open.
class Recovery {
 public:
  /// `report` is told of the first failure to write.
  Recovery(std::string root, std::function<void(const Problem&)> report);
  ~Recovery();
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;

  /// Brings a file's copy up to date in the background, or removes it if all is saved.
  void update(const EditedFile& file);
  void forget(const EditedFile& file);

  /// Keeps the writing going, and returns whether there is more of it. See Job::take().
  bool work(double patience = 0);

  /// Waits for the writing, and returns whether it has all worked.
  bool flush();

  /// The work of editors that have died. No other editor is offered it while this one runs.
  std::vector<LostWork> claim_lost_work();
  static void discard(const LostWork& work);

 private:
  struct Copy {
    bool wanted = false;
    std::uint64_t revision = 0;  ///< 0 after a failure, so that it is tried again.
    Job<Result<void>> writing;
    std::optional<Task<Result<void>>> next;  ///< It waits its turn, unless a newer one replaces it.
  };

  std::string path_for(const EditedFile& file) const;
  bool hold_folder(const std::string& folder);
  void complain(const Problem& problem);

  std::string root_;
  std::string folder_;
  std::function<void(const Problem&)> report_;
  std::map<std::string, FolderLock> locks_;
  std::map<std::string, Copy> copies_;  ///< By path.
  bool failing_ = false;
};

}  // namespace kasuri
