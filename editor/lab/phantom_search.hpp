#pragma once

#include "editor/lab/picture_check.hpp"
#include "editor/lab/recording.hpp"
#include "editor/system/job.hpp"

namespace kasuri {

/// Gives a recording its marks of phantom hits, a stretch at a time. It plays each stretch that has
/// hits again in the background, so that play itself need not look at any picture.
class PhantomSearch {
 public:
  /// Call it on every frame. While the recording `grows`, it waits until there is a stretch worth
  /// the trouble, and leaves a very crowded game alone.
  void follow(Recording& recording, bool grows);

  /// Call it before a recording is cut short or replaced.
  void cancel() { job_.cancel(); }

  bool active() const { return job_.active(); }

 private:
  PictureChecker checker_;
  Job<std::vector<Mark>> job_;
  int until_ = 0;  ///< The last tick of the stretch that is being searched.
};

}  // namespace kasuri
