#pragma once

#include <optional>

#include "editor/exchange/import/import.hpp"
#include "editor/ui/editor.hpp"
#include "runtime/media/draw_list.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri {

/// A picture of one level of an import. That of a pattern moves.
class ImportPreview {
 public:
  ImportPreview(const Import& import, std::size_t level);

  void draw(Editor& editor, ImVec2 size);

 private:
  void advance(double now);

  std::optional<Stage> stage_;
  World world_;
  Stepper stepper_;
  DrawList list_;
  std::string fault_;
  bool plays_ = false;
  double last_step_ = 0;
};

}  // namespace kasuri
