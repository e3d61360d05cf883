#include "editor/ui/lab/predictor.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_predicted_objects = 8;

}  // namespace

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
  std::vector<std::size_t> objects;
  if (!selection_.empty() && selection_.size() <= most_predicted_objects) {
    const Level& level = document.level();
    const Settings settings = settings_of(level);
    for (const std::size_t object : selection_) {
      if (is_predictable(settings, parts_of(level, level.objects[object])))
        objects.push_back(object);
    }
  }

  if (objects.empty()) {
    prediction_ = {};
  } else {
    job_.start([level = document.level(), assets = document.assets(),
                objects](JobProgress& /*progress*/) { return predict(level, assets, objects); });
  }
  return prediction_;
}

}  // namespace kasuri
