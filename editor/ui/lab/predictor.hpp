#pragma once

#include "editor/document/document.hpp"
#include "editor/lab/prediction.hpp"
#include "editor/system/job.hpp"

namespace kasuri {

/// Keeps a prediction for the selection up to date, in the background.
class Predictor {
 public:
  /// The latest, which may be a moment behind an edit.
  const Prediction& follow(const Document& document);

  bool busy() const { return job_.active(); }

 private:
  Job<Prediction> job_;
  Prediction prediction_;
  std::uint64_t document_ = 0;
  std::uint64_t revision_ = 0;
  Selection selection_;
};

}  // namespace kasuri
