#include "editor/ui/workbench/bench_commands.hpp"

#include <array>
#include <memory>
#include <utility>

#include <algorithm>
#include "editor/ui/workbench/hitbox_panel.hpp"
#include "editor/ui/workbench/workbench.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri::workbench {
namespace {

using Test = std::function<bool()>;
using HitboxChange = std::function<Value(const Value&)>;

constexpr double turn_key_degrees = 15;

struct BenchCommands {
  Bench& bench;
  Test shows;
  std::vector<Command> list;
  int least_order = 0;

  /// Its id gets the workbench's prefix.
  void add(Command command, Test possible, std::function<void()> act) {
    command.id = "workbench." + command.id;
    command.order = std::max(command.order, least_order);
    command.enabled = [shows = shows, possible = std::move(possible)] {
      return shows() && (!possible || possible());
    };
    command.run = [&bench = bench, act = std::move(act)] {
      bench.tools.release(bench.spot());
      bench.follow();
      act();
      bench.follow();
    };
    list.push_back(std::move(command));
  }

  Test has_hitbox() const {
    return [&bench = bench] { return bench.tools.selected && !bench.tools.outlining(); };
  }

  /// Keys the selected hitbox with a change, as a step named after the command.
  void add_change(Command command, std::string step, HitboxChange change) {
    add(std::move(command), has_hitbox(),
        [&bench = bench, step = std::move(step), change = std::move(change)] {
          bench.play(false);
          bench.tools.change_selected(bench.spot(), step, change);
        });
  }
};

void add_pens(BenchCommands& commands, TraceTool& tracing) {
  Bench& bench = commands.bench;
  const auto pen = [&](std::optional<ShapeKind> kind, const char* key, const char* help) {
    const std::string name = kind ? lower_case(shape_name(*kind)) : "select";
    commands.add({.id = name,
                  .label = kind ? "Draw a " + name : "Select hitboxes",
                  .order = 400,
                  .shortcuts = {key},
                  .icon = kind ? shape_icon(*kind) : Icon::pointer,
                  .help = help,
                  .toolbar = Command::Toolbar::left,
                  .checked = [&bench, kind] { return bench.tools.pen() == kind; }},
                 {}, [&bench, kind] { bench.tools.take(kind); });
    if (!kind) return;

    commands.add({.id = "trace_" + name, .label = "Trace a " + name, .icon = Icon::wand}, {},
                 [&tracing, kind] { tracing.trace(*kind); });
  };
  pen(std::nullopt, "V", "Drag a hitbox, or its points.");
  pen(ShapeKind::circle, "C", "Drag from the centre outward.");
  pen(ShapeKind::box, "B", "Drag from corner to corner.");
  pen(ShapeKind::capsule, "A", "Drag from end to end.");
  pen(ShapeKind::polygon, "P", "Click each corner, and then the first again.");

  const Test outlining = [&bench] { return bench.tools.outlining(); };
  commands.add(
      {.id = "close_polygon", .label = "Close the polygon", .order = 490, .shortcuts = {"Enter"}},
      outlining, [&bench] { bench.tools.close_outline(bench.spot()); });
  commands.add({.id = "drop_point",
                .label = "Take back a point",
                .order = 90,
                .shortcuts = {"Backspace", "Ctrl+Z"}},
               outlining, [&bench] { bench.tools.drop_last_point(); });
}

void add_bench_switches(BenchCommands& commands) {
  Bench& bench = commands.bench;
  const auto add = [&](Command command, Switch which) {
    command.order = 300;
    command.toolbar = Command::Toolbar::right;
    command.checked = [&bench, which] { return bench.is_on(which); };
    commands.add(std::move(command), {},
                 [&bench, which] { bench.editor.preferences.set(which.key, !bench.is_on(which)); });
  };
  add({.id = "snap",
       .label = "Snap to pixels",
       .shortcuts = {"S"},
       .icon = Icon::magnet,
       .help = "Points land on the corners of the picture's pixels. Hold Ctrl to invert."},
      pixel_snap);
  add({.id = "onion_skin",
       .label = "Onion skin",
       .shortcuts = {"O"},
       .icon = Icon{0xf2d2},
       .help = "Shows the frame before in red, and the frame after in green."},
      onion_skin);
  add({.id = "fit",
       .label = "Show the fit",
       .shortcuts = {"F"},
       .icon = Icon{0xf042},
       .help = "Colours where the hitboxes stick out, and where the picture is uncovered."},
      fit_colors);
}

void add_shaping(BenchCommands& commands) {
  Bench& bench = commands.bench;
  for (const bool back : {false, true}) {
    commands.add_change({.id = back ? "turn_back" : "turn",
                         .label = back ? "Turn anticlockwise" : "Turn clockwise",
                         .shortcuts = {back ? "Shift+R" : "R"},
                         .icon = back ? Icon::undo : Icon::redo,
                         .repeats = true},
                        "Turn hitbox", [back](const Value& hitbox) {
                          return turned_hitbox(hitbox, center_of(hitbox),
                                               back ? -turn_key_degrees : turn_key_degrees);
                        });
  }
  for (const bool across : {true, false}) {
    commands.add_change({.id = across ? "mirror_x" : "mirror_y",
                         .label = across ? "Mirror across" : "Mirror up and down",
                         .shortcuts = {across ? "X" : "Y"},
                         .icon = Icon{across ? 0xf07eU : 0xf07dU},
                         .help = "To the other side of the picture."},
                        "Mirror hitbox", [across](const Value& hitbox) {
                          return scaled_hitbox(hitbox, across ? Vec2{-1, 1} : Vec2{1, -1});
                        });
  }

  constexpr std::array<std::pair<const char*, Vec2>, 4> arrows{
      {{"Left", {-1, 0}}, {"Right", {1, 0}}, {"Up", {0, -1}}, {"Down", {0, 1}}}};
  for (const auto& [key, way] : arrows) {
    for (const bool by_eight : {false, true}) {
      commands.add_change(
          {.id = "nudge_" + lower_case(key) + (by_eight ? "_far" : ""),
           .label = "Nudge the hitbox " + lower_case(key) + (by_eight ? " by 8" : ""),
           .shortcuts = {std::string(by_eight ? "Shift+" : "") + key},
           .repeats = true},
          "Nudge hitbox", [&bench, by = way * (by_eight ? 8 : 1)](const Value& hitbox) {
            return moved_hitbox(hitbox, scaled(by, bench.spot().grid.step));
          });
    }
  }
}

void add_copying(BenchCommands& commands) {
  Bench& bench = commands.bench;
  const auto copied = std::make_shared<Value>();
  commands.add({.id = "copy", .label = "Copy hitbox", .shortcuts = {"Ctrl+C"}, .icon = Icon::copy},
               commands.has_hitbox(), [&bench, copied] { *copied = bench.selected(); });
  commands.add(
      {.id = "paste", .label = "Paste hitbox", .shortcuts = {"Ctrl+V"}, .icon = Icon::paste},
      [copied] { return !copied->is_null(); },
      [&bench, copied] {
        // It takes the place of the hitbox of its name, where the frame has one.
        const Value hitboxes = bench.spot().hitboxes();
        const std::optional<std::size_t> same =
            copied->has("name") ? counterpart(Value::list({*copied}), 0, hitboxes) : std::nullopt;
        bench.tools.selected = same.value_or(hitboxes.items().size());
        bench.apply("Paste hitbox", with_hitbox_keyed(bench.record(), bench.frame(),
                                                      *bench.tools.selected, *copied));
      });
  commands.add({.id = "duplicate",
                .label = "Duplicate hitbox",
                .shortcuts = {"Ctrl+D"},
                .icon = Icon{0xf24d}},
               commands.has_hitbox(), [&bench] {
                 const Spot spot = bench.spot();
                 bench.tools.add(spot, "Duplicate hitbox",
                                 moved_hitbox(bench.selected(), spot.grid.step * 2));
               });
  commands.add_change({.id = "delete",
                       .label = "Delete hitbox",
                       .shortcuts = {"Delete", "Backspace"},
                       .icon = Icon::trash,
                       .help = "From this frame until its next key."},
                      "Delete hitbox", [](const Value&) { return Value(); });
  commands.add({.id = "delete_throughout",
                .label = "Delete from every frame",
                .shortcuts = {"Shift+Delete"}},
               commands.has_hitbox(), [&bench] {
                 const std::size_t index = *std::exchange(bench.tools.selected, std::nullopt);
                 bench.apply("Delete hitbox",
                             with_hitbox_changed_throughout(bench.record(), bench.frame(), index,
                                                            [](const Value&) { return Value(); }));
               });
}

void add_keying(BenchCommands& commands) {
  Bench& bench = commands.bench;
  const Test keyable = [&bench] { return bench.clip() != nullptr && can_key(bench.record()); };
  const Test spreadable = [&bench, keyable] {
    return keyable() && bench.tools.selected && bench.frame_count() > 1;
  };
  const Test is_key = [&bench] {
    const Frame* frame = find_frame(bench.parts(), bench.frame());
    return frame != nullptr && frame->hitboxes;
  };

  commands.add({.id = "key",
                .label = "Key on this frame",
                .shortcuts = {"K"},
                .icon = Icon{0xf084},
                .help = "A key's hitboxes hold until the next key. Any edit makes one; without it, "
                        "the frame holds those of the frame before.",
                .checked = is_key},
               keyable, [&bench, is_key] {
                 const auto edit = is_key() ? without_key : with_key;
                 bench.apply(is_key() ? "Remove key" : "Add key",
                             edit(bench.record(), bench.frame()));
               });

  // The frames are counted from the one that shows.
  const auto copy_to = [&](const char* id, const char* where, int first, int last) {
    commands.add({.id = id,
                  .label = std::string("Copy to ") + where,
                  .icon = Icon::copy,
                  .help = "Gives other frames the selected hitbox as it is here."},
                 spreadable, [&bench, first, last] {
                   const FrameId at = bench.frame();
                   bench.apply("Copy hitbox",
                               with_hitbox_copied(bench.record(), at, *bench.tools.selected,
                                                  at.frame + first, at.frame + last));
                 });
  };
  copy_to("copy_to_next", "the next frame", 1, 1);
  copy_to("copy_to_previous", "the frame before", -1, -1);
  copy_to("copy_to_later", "all later frames", 1, limits::frames);
  copy_to("copy_to_all", "every frame", -limits::frames, limits::frames);

  commands.add({.id = "interpolate",
                .label = "Interpolate",
                .shortcuts = {"I"},
                .icon = Icon::chart,
                .help = "Fills the frames between two keys of the selected hitbox."},
               spreadable, [&bench] {
                 const auto filled =
                     with_hitbox_interpolated(bench.record(), bench.frame(), *bench.tools.selected);
                 if (!filled)
                   return bench.editor.messages.add(Tone::warning, filled.error(), "interpolate");
                 bench.editor.messages.withdraw("interpolate");
                 bench.apply("Interpolate", *filled);
               });
}

void add_framing(BenchCommands& commands) {
  Bench& bench = commands.bench;
  const Test in_clip = [&bench] { return bench.clip() != nullptr; };
  const Test several = [&bench] { return bench.frame_count() > 1; };

  commands.add(
      {.id = "play", .label = "Play or pause the clip", .shortcuts = {"Enter"}, .icon = Icon::play},
      several, [&bench] { bench.play(!bench.playing()); });
  for (const int by : {-1, 1}) {
    commands.add({.id = by < 0 ? "previous_frame" : "next_frame",
                  .label = by < 0 ? "Previous frame" : "Next frame",

                  .shortcuts = {by < 0 ? "," : ".", by < 0 ? "Left" : "Right"},
                  .icon = by < 0 ? Icon::step_back : Icon::step_forward,
                  .repeats = true},
                 several, [&bench, by] { bench.step(by); });
    commands.add(
        {.id = by < 0 ? "frame_earlier" : "frame_later",
         .label = by < 0 ? "Move frame earlier" : "Move frame later"},
        [&bench, by] {
          return bench.frame().frame + by >= 0 && bench.frame().frame + by < bench.frame_count();
        },
        [&bench, by] {
          const FrameId at = bench.frame();
          bench.apply("Move frame", with_frame_moved(bench.record(), at, at.frame + by));
          bench.go_to({at.clip, at.frame + by});
        });
  }

  commands.add({.id = "duplicate_frame",
                .label = "Duplicate frame",
                .shortcuts = {"N"},
                .icon = Icon{0xf24d}},
               in_clip, [&bench] {
                 const FrameId at = bench.frame();
                 const Value& frame =
                     frames_of(bench.clipped(), at.clip).item(static_cast<std::size_t>(at.frame));
                 bench.apply("Duplicate frame", with_frames_after(bench.record(), at, {frame}));
                 bench.go_to({at.clip, at.frame + 1});
               });
  commands.add(
      {.id = "delete_frame", .label = "Delete frame", .icon = Icon::trash}, several,
      [&bench] { bench.apply("Delete frame", without_frame(bench.record(), bench.frame())); });
  commands.add({.id = "even_lengths", .label = "Give all frames this length", .icon = Icon::clock},
               several, [&bench] {
                 bench.apply("Change lengths", with_even_lengths(bench.record(), bench.frame()));
               });
  commands.add(
      {.id = "reverse", .label = "Reverse the clip", .icon = Icon::mirror}, several, [&bench] {
        bench.apply("Reverse clip", with_frames_reversed(bench.record(), bench.frame().clip));
      });
}

void add_clip_commands(BenchCommands& commands, ClipPanel& clips) {
  Bench& bench = commands.bench;
  const Test in_clip = [&bench] { return bench.clip() != nullptr; };
  commands.add(
      {.id = "rename_clip", .label = "Rename clip", .shortcuts = {"F2"}, .icon = Icon::edit},
      in_clip, [&bench, &clips] {
        bench.editor.preferences.set("side_panels", true);
        clips.rename();
      });
  for (const int by : {-1, 1}) {
    commands.add(
        {.id = by < 0 ? "previous_clip" : "next_clip",
         .label = by < 0 ? "Previous clip" : "Next clip",
         .shortcuts = {by < 0 ? "PageUp" : "PageDown"},
         .repeats = true},
        [&bench, by] { return find_frame(bench.parts(), {bench.frame().clip + by, 0}) != nullptr; },
        [&bench, by] { bench.go_to({bench.frame().clip + by, 0}); });
  }
  commands.add({.id = "duplicate_clip", .label = "Duplicate clip", .icon = Icon::copy}, in_clip,
               [&bench] {
                 const std::string copy = free_clip_name(bench.clipped(), bench.clip_name());
                 bench.apply("Duplicate clip", with_clip_copy(bench.clipped(), bench.clip_name()));
                 bench.follow();
                 bench.go_to_clip(copy);
               });
  commands.add(
      {.id = "delete_clip", .label = "Delete clip", .icon = Icon::trash},
      [&bench] { return bench.record()["clips"].has(bench.clip_name()); },
      [&bench] {
        Document& document = bench.document();
        document.apply("Delete clip",
                       without_clip(document.level(), bench.type(), bench.clip_name()));
      });
}

}  // namespace

std::vector<Command> bench_commands(Bench& bench, TraceTool& tracing, ClipPanel& clips,
                                    const std::function<bool()>& shows) {
  BenchCommands commands{bench, shows};
  add_pens(commands, tracing);
  add_bench_switches(commands);
  add_shaping(commands);
  add_copying(commands);

  // These come after the nudges, so that the arrows change the frame only while nothing is
  // selected.
  commands.least_order = frame_commands_order;
  add_keying(commands);
  add_framing(commands);
  add_clip_commands(commands, clips);
  return std::move(commands.list);
}

}  // namespace kasuri::workbench
