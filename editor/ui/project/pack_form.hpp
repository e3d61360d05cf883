#pragma once

#include <cstdint>

#include "editor/ui/project/project.hpp"

namespace kasuri::forms {

/// The rows of the project's spot.
///
/// Rows edit a Document, so the pack's keys are put in one, the draft, and each edit of that is
/// passed on to the pack.
class PackForm {
 public:
  explicit PackForm(Project& project) : project_(project) {}

  void draw();

  /// Passes edits on. Call it on every frame while a pack is open: a dialog's answer is one too.
  void commit();

  /// Drops a drag that is going on.
  void cancel() { draft_.cancel_gesture(); }

 private:
  void follow_pack();

  Project& project_;
  Document draft_;
  std::string followed_;  ///< Which pack the draft is of, and as of when.
  std::uint64_t pack_ = 0;
  std::uint64_t committed_ = 0;  ///< The draft's revision.
  bool drags_ = false;
};

}  // namespace kasuri::forms
