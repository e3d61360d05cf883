#pragma once

#include <imgui.h>

#include <optional>
#include <set>

#include "editor/document/document.hpp"
#include "editor/document/object_rows.hpp"
#include "editor/ui/kit/icons.hpp"

namespace kasuri {

struct Editor;

/// The level's objects under their groups and types, to search, select, rename, hide and lock.
class ObjectListPanel {
 public:
  explicit ObjectListPanel(Editor& editor) : editor_(editor) {}

  void draw();

  /// Starts typing a name for the selected objects.
  void rename_selection();

 private:
  struct Section {
    ObjectSection contents;
    std::size_t first_line = 0;
    bool open = false;
    bool hidden = false;
    bool locked = false;
    std::size_t selected = 0;
  };

  /// A heading, or one object under it.
  struct Line {
    const Section& section;
    std::optional<std::size_t> object;

    Selection objects() const {
      return object ? Selection::range(*object, 1) : section.contents.objects;
    }
  };

  void refresh(const Document& document);
  void follow_selection(const Document& document);
  void count_lines();
  Line line_at(std::size_t number) const;
  void draw_lines(Document& document);
  void draw_line(Document& document, std::size_t number);
  void draw_switches(Document& document, const Line& line, ImVec2 max, bool hovered);
  void draw_name_field(Document& document, const Line& line, std::string name);
  void click_line(Document& document, std::size_t number);
  void set_open(const Section& section, bool open);

  Editor& editor_;
  std::string search_;
  std::vector<Section> sections_;
  std::size_t lines_ = 0;
  std::set<std::pair<bool, std::string>> opened_;

  /// What the sections were made for.
  std::uint64_t document_ = 0;
  std::uint64_t roster_ = 0;
  std::string searched_;
  std::size_t marks_ = 0;
  std::optional<Selection> selection_;

  std::optional<std::size_t> scroll_to_;
  std::optional<std::size_t> renaming_;
  int renaming_frames_ = 0;
  bool rename_wanted_ = false;
  bool menu_wanted_ = false;
  std::size_t anchor_ = 0;
};

}  // namespace kasuri
