#pragma once

#include <optional>

#include "editor/document/rehearsal.hpp"
#include "editor/exchange/import/import.hpp"
#include "editor/ui/editor.hpp"
#include "runtime/media/draw_list.hpp"

namespace kasuri {

/// A picture of one level of an import. That of a pattern moves.
class ImportPreview {
 public:
  ImportPreview(const Import& import, std::size_t level);

  void draw(Editor& editor, ImVec2 size);

 private:
  void advance(double now);

  std::optional<Playhead> rehearsal_;
  DrawList list_;
  std::string fault_;
  bool plays_ = false;
  double tick_ = 0;
  double last_time_ = 0;
};

}  // namespace kasuri
