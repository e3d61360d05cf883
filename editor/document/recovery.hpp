#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "editor/document/background_jobs.hpp"
#include "editor/document/document.hpp"
#include "editor/document/pack_draft.hpp"

namespace kasuri {

/// Unsaved work that an editor left behind when it was killed.
struct LostWork {
  std::string copy;  ///< The file that holds it.
  std::string title;
  std::string path;  ///< Its own file; empty if it had none.
  std::string folder;
  std::uint64_t base = 0;  ///< The hash_text() of its own file, as the changes found it.

  bool is_pack() const { return copy.ends_with(pack_extension); }
};

/// Keeps a copy of each edited level and pack, away from its own file.
///
/// Each running editor holds a lock on a folder of its own. The system drops that lock when the
/// editor dies, which is how the next one tells lost work from that of an editor still open.
class Recovery {
 public:
  /// `report` is told, within update(), of the first failure to write.
  Recovery(std::string root, std::function<void(const Problem&)> report);
  ~Recovery();
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;

  /// Brings a document's copy up to date on another thread, or removes it if all is saved.
  void update(const Document& document, std::uint64_t base = 0);
  void forget(const Document& document);

  /// The same for the one pack that can be open.
  void update(const PackDraft& draft);
  void forget_pack();

  /// Waits for the writing, and returns whether it has all worked.
  bool flush();

  /// The work of editors that have died. No other editor is offered it while this one runs.
  std::vector<LostWork> claim_lost_work();
  static void discard(const LostWork& work);

 private:
  std::string copy_of(std::uint64_t id) const;
  void keep(std::uint64_t id, std::uint64_t revision, const Value& note,
            std::function<std::string()> text);
  void forget(std::uint64_t id);
  bool hold_folder(const std::string& folder);
  void complain(const Problem& problem);

  std::string root_;
  std::string folder_;
  std::function<void(const Problem&)> report_;
  std::map<std::string, int> locks_;               ///< Each held folder, and its descriptor.
  std::map<std::uint64_t, std::uint64_t> copied_;  ///< From a document's id to its revision.
  bool failing_ = false;
  BackgroundJobs writer_;
};

}  // namespace kasuri
