#include "editor/ui/lab/predictor.hpp"

namespace kasuri {

const Prediction& Predictor::follow(const Document& document) {
  std::optional<Prediction> done = job_.take();
  if (document.id() != document_ || document.selection() != selection_) {
    prediction_ = {};
    revision_ = 0;
  } else if (done) {
    prediction_ = std::move(*done);
  }
  if (job_.active() || document.revision() == revision_) return prediction_;

  document_ = document.id();
  revision_ = document.revision();
  selection_ = document.selection();
  std::vector<std::size_t> objects = predictable_among(document.level(), selection_.indices());
  if (objects.empty()) {
    prediction_ = {};
  } else {
    job_.start(predict(document.level(), document.assets(), std::move(objects)));
  }
  return prediction_;
}

}  // namespace kasuri
