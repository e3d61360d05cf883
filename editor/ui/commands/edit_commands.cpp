#include <fmt/core.h>

#include "editor/document/arrange.hpp"
#include "editor/document/clipboard.hpp"
#include "editor/document/hiding.hpp"
#include "editor/tools/picking.hpp"
#include "editor/ui/commands/built_in_commands.hpp"
#include "editor/ui/libraries/sharing_marks.hpp"
#include "shared/level/library.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// Collects commands that act on the current level's objects.
struct ObjectCommands {
  Editor& editor;
  std::vector<Command> list;

  /// The command needs `least` selected objects, and rests while a game has the keyboard.
  void add(Command command, std::size_t least, const std::function<void(Document&)>& act) {
    command.in_play = false;
    command.enabled = [&editor = editor, least] {
      return editor.document()->selection().size() >= least;
    };
    command.run = [&editor = editor, act] { act(*editor.document()); };
    list.push_back(std::move(command));
  }
};

std::string step_name(std::string_view verb, const Document& document) {
  return fmt::format("{} {}", verb, objects_text(document.level(), document.selection()));
}

void apply_edit(Document& document, std::string name, Edit edit) {
  document.apply(std::move(name), std::move(edit.level), std::move(edit.selection));
}

void take_paste(Editor& editor, Paste paste) {
  for (const std::string& type : paste.new_types) {
    editor.messages.add(Tone::success, "Added the type " + in_quotes(type));
  }

  Document& document = *editor.document();
  std::string name = "Paste " + objects_text(paste.edit.level, paste.edit.selection);
  apply_edit(document, std::move(name), std::move(paste.edit));
  reveal(editor, document.selection());
}

void paste_objects(Editor& editor, Document& document, std::optional<Vec2> around) {
  const std::string text = editor.host.clipboard();
  Result<Paste> paste = pasted(document, text, around);
  if (!paste) return editor.messages.add(Tone::info, paste.error().message);
  if (paste->differing_types.empty()) return take_paste(editor, std::move(*paste));

  std::string words = "This level has a different type by each of these names:\n";
  bool shared = false;
  for (const std::string& type : paste->differing_types) {
    const Place entry = Place() / "types" / type;
    const bool is_shared = origin_of(document.level(), entry).library.has_value();
    words += "\n  •  " + type + (is_shared ? ". " + sharing_words(editor, entry) : "");
    shared = shared || is_shared;
  }

  const auto answer = [&](DifferingType how) {
    return [&editor, text, around, how] {
      take_paste(editor, *pasted(*editor.document(), text, around, how));
    };
  };
  editor.dialogs.ask(
      {"The pasted types differ",
       words + "\n\nThe objects can use the level's types. Or theirs can come in: as local "
               "copies under new names, or in place of the level's.",
       {{"Use the level's", answer(DifferingType::dropped)},
        {"Local copy", answer(DifferingType::copied)},
        {shared ? "Into the library" : "Replace", answer(DifferingType::taken)},
        {"Cancel"}}});
}

Selection mirrored_too(Editor& editor, const Document& document) {
  return editor.toolbox.settings.mirror ? twins_of(document, document.selection()) : Selection();
}

Selection everything(const Document& document) {
  return Selection::range(0, document.level().objects.size());
}

void add_editing(ObjectCommands& commands, CanvasPanel& canvas, ObjectListPanel& objects) {
  Editor& editor = commands.editor;
  const auto copy = [&editor](Document& document) {
    editor.host.set_clipboard(clipboard_text(document));
  };

  commands.add({.id = "edit.cut",
                .label = "Cut",
                .menu = Menu::edit,
                .order = 200,
                .shortcuts = {"Ctrl+X"},
                .icon = Icon::cut},
               1, [copy](Document& document) {
                 copy(document);
                 document.apply(step_name("Cut", document),
                                without_objects(document.level(), document.selection()), {});
               });
  commands.add({.id = "edit.copy",
                .label = "Copy",
                .menu = Menu::edit,
                .order = 210,
                .shortcuts = {"Ctrl+C"},
                .icon = Icon::copy},
               1, copy);
  commands.add({.id = "edit.paste",
                .label = "Paste",
                .menu = Menu::edit,
                .order = 220,
                .shortcuts = {"Ctrl+V"},
                .icon = Icon::paste},
               0, [&editor, &canvas](Document& document) {
                 paste_objects(editor, document, canvas.paste_point());
               });
  commands.add({.id = "edit.paste_in_place",
                .label = "Paste in place",
                .menu = Menu::edit,
                .order = 230,
                .shortcuts = {"Ctrl+Shift+V"}},
               0, [&editor](Document& document) { paste_objects(editor, document, std::nullopt); });
  commands.add({.id = "edit.duplicate",
                .label = "Duplicate",
                .menu = Menu::edit,
                .order = 240,
                .shortcuts = {"Ctrl+D"},
                .icon = Icon{0xf24d}},
               1, [&editor](Document& document) {
                 const double cell = editor.toolbox.settings.grid;
                 apply_edit(document, step_name("Duplicate", document),
                            with_duplicates(document.level(), document.selection(), {cell, cell}));
               });
  commands.add({.id = "edit.delete",
                .label = "Delete",
                .menu = Menu::edit,
                .order = 250,
                .shortcuts = {"Delete", "Backspace"},
                .icon = Icon::trash},
               1, [&editor](Document& document) {
                 const Selection doomed =
                     document.selection().united(mirrored_too(editor, document));
                 document.apply("Delete " + objects_text(document.level(), doomed),
                                without_objects(document.level(), doomed), {});
               });

  commands.add({.id = "edit.rename",
                .label = "Rename…",
                .menu = Menu::edit,
                .order = 300,
                .shortcuts = {"F2"},
                .icon = Icon::edit},
               1, [&objects](Document&) { objects.rename_selection(); });
  commands.add({.id = "edit.group",
                .label = "Group",
                .menu = Menu::edit,
                .order = 310,
                .shortcuts = {"Ctrl+G"},
                .icon = Icon{0xf247}},
               1, [](Document& document) {
                 const Level& level = document.level();
                 document.apply(
                     step_name("Group", document),
                     with_label(level, document.selection(), "group", unused_group_name(level)));
               });
  commands.add({.id = "edit.ungroup",
                .label = "Ungroup",
                .menu = Menu::edit,
                .order = 320,
                .shortcuts = {"Ctrl+Shift+G"},
                .icon = Icon{0xf248}},
               1, [](Document& document) {
                 document.apply(step_name("Ungroup", document),
                                with_label(document.level(), document.selection(), "group", ""));
               });
}

void add_selecting(ObjectCommands& commands) {
  const auto select = [&editor = commands.editor](Document& document, const Selection& objects) {
    editor.toolbox.take(document, Tool::select);
    document.select(reachable(document, objects));
  };

  commands.add({.id = "select.all",
                .label = "Select all",
                .menu = Menu::select,
                .order = 100,
                .shortcuts = {"Ctrl+A"}},
               0, [select](Document& document) { select(document, everything(document)); });
  commands.add({.id = "select.none",
                .label = "Select none",
                .menu = Menu::select,
                .order = 110,
                .shortcuts = {"Ctrl+Shift+A"}},
               1, [select](Document& document) { select(document, {}); });
  commands.add(
      {.id = "select.invert", .label = "Invert selection", .menu = Menu::select, .order = 120}, 0,
      [select](Document& document) {
        select(document, everything(document).toggled(document.selection()));
      });
  commands.add({.id = "select.same_type",
                .label = "Select all of this type",
                .menu = Menu::select,
                .order = 130,
                .shortcuts = {"Shift+A"}},
               1, [select](Document& document) {
                 select(document, of_same_types(document.level(), document.selection()));
               });

  commands.add({.id = "select.hide",
                .label = "Hide",
                .menu = Menu::select,
                .order = 200,
                .shortcuts = {"Ctrl+H"},
                .icon = Icon::eye_off},
               1, [](Document& document) { hide(document, document.selection(), true); });
  commands.add({.id = "select.show_all",
                .label = "Show all",
                .menu = Menu::select,
                .order = 210,
                .shortcuts = {"Ctrl+Shift+H"},
                .icon = Icon::eye},
               0, [](Document& document) { hide(document, everything(document), false); });
  commands.add({.id = "select.lock",
                .label = "Lock",
                .menu = Menu::select,
                .order = 220,
                .shortcuts = {"Ctrl+L"},
                .icon = Icon::lock},
               1, [](Document& document) { lock(document, document.selection(), true); });
  commands.add({.id = "select.unlock_all",
                .label = "Unlock all",
                .menu = Menu::select,
                .order = 230,
                .shortcuts = {"Ctrl+Shift+L"},
                .icon = Icon::unlock},
               0, [](Document& document) { lock(document, everything(document), false); });
}

void add_aligning(ObjectCommands& commands) {
  const auto align = [&](const char* id, const char* label, Alignment how) {
    commands.add({.id = id,
                  .label = label,
                  .menu = Menu::align,
                  .order = how <= Alignment::right ? 100 : 200},
                 1, [=](Document& document) { document.apply(label, aligned(document, how)); });
  };
  align("align.left", "Align left", Alignment::left);
  align("align.center", "Align centres", Alignment::center_x);
  align("align.right", "Align right", Alignment::right);
  align("align.top", "Align top", Alignment::top);
  align("align.middle", "Align middles", Alignment::center_y);
  align("align.bottom", "Align bottom", Alignment::bottom);

  for (const Along axis : {Along::x, Along::y}) {
    const bool x = axis == Along::x;
    const std::string spread = x ? "Distribute across" : "Distribute down";
    const std::string flip = x ? "Flip horizontally" : "Flip vertically";
    commands.add({.id = x ? "distribute.x" : "distribute.y",
                  .label = spread,
                  .menu = Menu::arrange,
                  .order = 110,
                  .icon = Icon{x ? 0xf141U : 0xf142U}},
                 3,
                 [=](Document& document) { document.apply(spread, distributed(document, axis)); });
    commands.add({.id = x ? "flip.x" : "flip.y",
                  .label = flip,
                  .menu = Menu::arrange,
                  .order = 200,
                  .shortcuts = {x ? "X" : "Y"},
                  .icon = Icon{x ? 0xf07eU : 0xf07dU}},
                 1, [=](Document& document) { document.apply(flip, flipped(document, axis)); });
  }

  const auto reorder = [&](const char* id, const char* label, const char* key, Reorder how) {
    commands.add(
        {.id = id, .label = label, .menu = Menu::arrange, .order = 300, .shortcuts = {key}}, 1,
        [=](Document& document) {
          apply_edit(document, label, reordered(document.level(), document.selection(), how));
        });
  };
  reorder("order.front", "Bring to front", "Home", Reorder::to_front);
  reorder("order.forward", "Bring forward", "PageUp", Reorder::forward);
  reorder("order.backward", "Send backward", "PageDown", Reorder::backward);
  reorder("order.back", "Send to back", "End", Reorder::to_back);
}

void add_nudging(ObjectCommands& commands) {
  const auto nudge = [&](const std::string& key, Vec2 way) {
    const std::string side = lower_case(key);
    for (const bool by_cell : {false, true}) {
      commands.add({.id = fmt::format("nudge.{}{}", side, by_cell ? "_cell" : ""),
                    .label = fmt::format("Nudge {}{}", side, by_cell ? " by a cell" : ""),
                    .shortcuts = {by_cell ? "Shift+" + key : key},
                    .repeats = true},
                   1, [&editor = commands.editor, way, by_cell](Document& document) {
                     const Vec2 by = way * (by_cell ? editor.toolbox.settings.grid : 1);
                     document.apply(step_name("Nudge", document),
                                    with_twins_moved(document.level(), document.selection(),
                                                     mirrored_too(editor, document), by),
                                    document.selection());
                   });
    }
  };
  nudge("Left", {-1, 0});
  nudge("Right", {1, 0});
  nudge("Up", {0, -1});
  nudge("Down", {0, 1});
}

/// Does something to the level or the pack that is in front, if either is.
template <class Act>
std::function<bool()> on_front(Editor& editor, Act act) {
  return [&editor, act] {
    if (editor.workspace.shows_pack()) {
      return !editor.features.have_keyboard() && act(*editor.workspace.pack());
    }
    return editor.document() != nullptr && act(*editor.document());
  };
}

}  // namespace

std::vector<Command> edit_commands(Editor& editor, CanvasPanel& canvas, ObjectListPanel& objects) {
  const auto can_undo =
      on_front(editor, [](auto& document) { return document.can_undo() || document.in_gesture(); });
  const auto can_redo = on_front(editor, [](auto& document) { return document.can_redo(); });
  const auto undo = on_front(editor, [&editor](auto& document) {
    if (!document.in_gesture())
      editor.messages.add(Tone::info,
                          "Undid: " + document.history()[document.history_position()].name);
    document.undo();
    return true;
  });
  const auto redo = on_front(editor, [&editor](auto& document) {
    document.redo();
    editor.messages.add(Tone::info,
                        "Redid: " + document.history()[document.history_position()].name);
    return true;
  });

  ObjectCommands commands{editor,
                          {
                              {.id = "edit.undo",
                               .label = "Undo",
                               .menu = Menu::edit,
                               .order = 100,
                               .shortcuts = {"Ctrl+Z"},
                               .icon = Icon::undo,
                               .toolbar = Command::Toolbar::left,
                               .needs_level = false,
                               .repeats = true,
                               .enabled = can_undo,
                               .run = undo},
                              {.id = "edit.redo",
                               .label = "Redo",
                               .menu = Menu::edit,
                               .order = 110,
                               .shortcuts = {"Ctrl+Y", "Ctrl+Shift+Z"},
                               .icon = Icon::redo,
                               .toolbar = Command::Toolbar::left,
                               .needs_level = false,
                               .repeats = true,
                               .enabled = can_redo,
                               .run = redo},
                              {.id = "edit.history",
                               .label = "Undo history",
                               .menu = Menu::edit,
                               .order = 120,
                               .icon = Icon::history,
                               .run = [&editor] { editor.panels.show("history"); }},
                          }};

  add_editing(commands, canvas, objects);
  add_selecting(commands);
  add_aligning(commands);
  add_nudging(commands);
  return std::move(commands.list);
}

}  // namespace kasuri
