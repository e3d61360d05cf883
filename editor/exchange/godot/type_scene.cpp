#include "editor/exchange/godot/type_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "editor/exchange/godot/literal.hpp"
#include "editor/exchange/godot/scene_file.hpp"
#include "editor/exchange/hitboxes/document.hpp"
#include "shared/text/text.hpp"

namespace kasuri::godot {
namespace {

Vec2 pair_in(const Value& value) {
  return value.pair().value_or(Vec2{});
}

std::string packed_points(const Value& points) {
  std::string numbers;
  for (const Value& point : points.items()) {
    numbers += fmt::format("{}{}, {}", numbers.empty() ? "" : ", ", real(pair_in(point).x),
                           real(pair_in(point).y));
  }
  return "PackedVector2Array(" + numbers + ")";
}

std::string color_literal(Color color) {
  return fmt::format("Color({}, {}, {}, {})", real(color.r / 255.0), real(color.g / 255.0),
                     real(color.b / 255.0), real(color.a / 255.0));
}

/// The type's clips. A sprite sheet that plays by itself is one more.
Value clips_to_play(const Value& entry) {
  const Value& sheet = entry["picture"]["sheet"];
  if (sheet.is_null() || sheet["by_health"].flag()) return entry["clips"];

  std::vector<Value> frames;
  for (const Value& region : sheet["regions"].items()) {
    frames.push_back(Value::record({{"ticks", sheet["every"]},
                                    {"image", entry["picture"]["image"]},
                                    {"region", region},
                                    {"hitboxes", entry["hitboxes"]}}));
  }
  return Value::record(
      {{"sheet", Value::record({{"loop", true}, {"frames", Value::list(std::move(frames))}})}});
}

/// Godot refuses a few characters in an animation's name, and gives RESET a meaning of its own.
std::map<std::string, std::string> animation_names(const Value& clips) {
  const auto is_refused = [](char c) {
    return std::string_view("/:,[").find(c) != std::string_view::npos || c == '\0';
  };
  std::set<std::string> taken{"RESET", ""};
  std::map<std::string, std::string> names;
  for (const Member& clip : clips.members()) {
    if (std::none_of(clip.key.begin(), clip.key.end(), is_refused) &&
        taken.insert(clip.key).second) {
      names[clip.key] = clip.key;
    }
  }
  for (const Member& clip : clips.members()) {
    if (names.contains(clip.key)) continue;

    std::string name = clip.key;
    std::replace_if(name.begin(), name.end(), is_refused, '_');
    while (!taken.insert(name).second)
      name += '_';
    names[clip.key] = name;
  }
  return names;
}

class TypeSceneWriter {
 public:
  TypeSceneWriter(const Value& entry, const LayerTable& layers, std::string to_top)
      : entry_(entry),
        layers_(layers),
        to_top_(std::move(to_top)),
        clips_(clips_to_play(entry)),
        animations_(animation_names(clips_)) {}

  Result<std::string> write(const std::string& name) && {
    add_root(name);
    add_sprite();
    add_children();
    if (clips_.members().empty()) {
      set_first_values({{state_on(Value::record({{"hitboxes", entry_["hitboxes"]}}))}}, 0);
      return file_.text();
    }

    const std::size_t player = file_.add_node("AnimationPlayer", "");
    const Value& idle = entry_["clip_for"]["idle"];
    std::vector<std::vector<State>> states;
    std::size_t first = 0;
    std::size_t frames = 0;
    for (const Member& clip : clips_.members()) {
      if (clip.key == idle.text()) first = states.size();
      states.emplace_back();
      for (const Value& frame : clip.value["frames"].items()) {
        states.back().push_back(state_on(frame));
        if (++frames * (shapes_.size() + 1) <= most_exported_values / 10) continue;

        return failure("too-large", "",
                       fmt::format("{} has too many frames and hitboxes for a scene of Godot's",
                                   in_quotes(name)));
      }
    }
    add_animations(player, states, set_first_values(states, first));
    file_.set(player, "autoplay", godot::quoted(animations_.at(clips_.members()[first].key)));
    return file_.text();
  }

 private:
  /// The literals that properties have on one frame. It leaves out the shapes that are disabled.
  using State = std::map<Property, std::string>;

  /// Hitboxes of different frames are one node if they agree in area, name and sort, and in how
  /// many such come before them on their frame.
  using ShapeKey = std::tuple<std::size_t, std::string, bool, int>;

  void set_category(std::size_t area, const Value& category) {
    const auto found = layers_.find(category.text());
    const Layers layers = found == layers_.end() ? Layers{} : found->second;
    file_.set(area, "collision_layer", std::to_string(layers.layer));
    file_.set(area, "collision_mask", std::to_string(layers.mask));
    file_.set(area, "metadata/category", variant(category));
  }

  void add_root(const std::string& name) {
    const std::size_t root = file_.add_node("Area2D", name);
    areas_[{entry_["category"].text(), false}] = root;
    set_category(root, entry_["category"]);
    file_.set(root, "metadata/type", godot::quoted(name));
    for (const char* key : {"size", "spin", "face", "front", "zones", "bar", "objects"}) {
      if (entry_[key].is_null()) continue;
      file_.set(root, fmt::format("metadata/{}", key), variant(entry_[key]));
    }

    std::vector<Member> clip_for;
    for (const auto& [occasion, clip] : entry_["clip_for"].members()) {
      if (clip.is_text()) clip_for.push_back({occasion, animations_.at(clip.text())});
    }
    file_.set(root, "metadata/clip_for", variant(Value::record(std::move(clip_for))));
  }

  void add_sprite() {
    const Value& picture = entry_["picture"];
    const std::string& flip = picture["flip"].text();
    sprite_ = file_.add_node("Sprite2D", "");
    file_.set(sprite_, "texture_filter", picture["smooth"].flag() ? "2" : "1");
    file_.set(sprite_, "rotation", radians(picture["angle"].number()));
    file_.set(sprite_, "flip_h", variant(flip.starts_with('x')));
    file_.set(sprite_, "flip_v", variant(flip.ends_with('y')));
    file_.set(sprite_, "region_enabled", "true");
    file_.set(sprite_, "region_filter_clip_enabled", "true");
  }

  void add_children() {
    for (const Value& child : entry_["children"].items()) {
      const std::size_t node = file_.add_node("Marker2D", "child " + child["type"].text());
      file_.set(node, "position", vector2(pair_in(child["center"])));
      file_.set(node, "rotation", radians(child["angle"].number()));
      if (const std::string& flip = child["flip"].text(); flip != "none") {
        file_.set(node, "scale", vector2({flip == "y" ? 1.0 : -1.0, flip == "x" ? 1.0 : -1.0}));
      }
      for (const char* key : {"type", "joint", "upright", "shields"}) {
        file_.set(node, fmt::format("metadata/{}", key), variant(child[key]));
      }
    }
  }

  std::size_t area_for(const Value& hitbox) {
    const bool turns = entry_["spin"].number() != 0 || entry_["face"].flag();
    const bool is_centred =
        hitbox["shape"].text() == "circle" && pair_in(hitbox["center"]) == Vec2{};
    const bool upright = turns && hitbox["upright"].flag() && !is_centred;
    const std::string& category = hitbox["category"].text();
    const auto [known, is_new] = areas_.try_emplace({category, upright});
    if (!is_new) return known->second;

    const std::size_t area = file_.add_node("Area2D", upright ? "upright " + category : category);
    set_category(area, hitbox["category"]);
    if (upright) {
      // The area takes nothing from its parent, and is then given all but the rotation.
      file_.set(area, "top_level", "true");
      const std::size_t remote = file_.add_node("RemoteTransform2D", "");
      file_.set(remote, "remote_path",
                fmt::format("NodePath({})", godot::quoted("../" + file_.path_of(area))));
      file_.set(remote, "update_rotation", "false");
    }
    return known->second = area;
  }

  std::size_t node_for(const Value& hitbox, const State& state) {
    const std::size_t area = area_for(hitbox);
    const std::string& name = hitbox["name"].text();
    const bool is_polygon = hitbox["shape"].text() == "polygon";
    for (int earlier = 0;; ++earlier) {
      const auto [known, is_new] = shapes_.try_emplace({area, name, is_polygon, earlier});
      if (is_new) {
        known->second =
            file_.add_node(is_polygon ? "CollisionPolygon2D" : "CollisionShape2D", name, area);
        file_.set(known->second, "metadata/name", godot::quoted(name));
      }
      if (!state.contains({known->second, "disabled"})) return known->second;
    }
  }

  void add_hitbox(State& state, const Value& hitbox) {
    const std::size_t node = node_for(hitbox, state);
    state[{node, "disabled"}] = "false";
    state[{node, "visible"}] = "true";
    state[{node, "metadata/vulnerability"}] = variant(hitbox["vulnerability"]);

    const std::string& kind = hitbox["shape"].text();
    if (kind == "polygon") {
      state[{node, "polygon"}] = packed_points(hitbox["points"]);
      return;
    }

    const double radius = hitbox["radius"].number();
    Vec2 center = pair_in(hitbox["center"]);
    double angle = hitbox["angle"].number();
    std::string& shape = state[{node, "shape"}];
    if (kind == "circle") {
      shape = file_.resource("CircleShape2D", fmt::format("radius = {}\n", real(radius)));
    } else if (kind == "box") {
      shape = file_.resource("RectangleShape2D",
                             fmt::format("size = {}\n", vector2(pair_in(hitbox["size"]))));
    } else {
      // Godot's capsule stands on end, and its height takes in both caps.
      const Vec2 from = pair_in(hitbox["points"].item(0));
      const Vec2 to = pair_in(hitbox["points"].item(1));
      center = (from + to) * 0.5;
      angle = angle_of(to - from);
      shape =
          file_.resource("CapsuleShape2D", fmt::format("radius = {}\nheight = {}\n", real(radius),
                                                       real(length(to - from) + 2 * radius)));
    }
    state[{node, "position"}] = vector2(center);
    state[{node, "rotation"}] = radians(angle);
  }

  void add_picture(State& state, const Value& frame) {
    const Value& picture = entry_["picture"];
    const bool is_own = frame["image"].is_text();
    const Value& shown = is_own ? frame : picture;
    const Value& region = shown["region"];
    const Vec2 texels{region.item(2).number(), region.item(3).number()};
    if (shown["image"].is_null() || texels.x <= 0 || texels.y <= 0) {
      state[{sprite_, "visible"}] = "false";
      return;
    }

    // Built-in art has its colour already.
    const bool is_art = !is_own && picture["art"].is_text();
    const Vec2 size = pair_in(is_own ? entry_["size"] : picture["size"]);
    state[{sprite_, "visible"}] = "true";
    state[{sprite_, "texture"}] = file_.texture(to_top_ + shown["image"].text());
    state[{sprite_, "region_rect"}] =
        fmt::format("Rect2({}, {}, {}, {})", real(region.item(0).number()),
                    real(region.item(1).number()), real(texels.x), real(texels.y));
    state[{sprite_, "scale"}] = vector2({size.x / texels.x, size.y / texels.y});
    state[{sprite_, "self_modulate"}] =
        color_literal(is_art ? Color{} : parse_color(picture["tint"].text()).value_or(Color{}));
  }

  State state_on(const Value& frame) {
    State state;
    add_picture(state, frame);
    for (const Value& hitbox : frame["hitboxes"].items()) {
      add_hitbox(state, hitbox);
    }
    return state;
  }

  State with_disabled_shapes(State state) const {
    for (const auto& [key, node] : shapes_) {
      state.try_emplace({node, "disabled"}, "true");
      state.try_emplace({node, "visible"}, "false");
    }
    return state;
  }

  /// Shows the scene as it is when a clip begins. Gives the properties that differ on some frame.
  std::set<Property> set_first_values(const std::vector<std::vector<State>>& states,
                                      std::size_t clip) {
    State first = with_disabled_shapes(states[clip].front());
    std::set<Property> changing;
    for (const std::vector<State>& frames : states) {
      for (const State& state : frames) {
        for (const auto& [property, literal] : with_disabled_shapes(state)) {
          if (first.try_emplace(property, literal).first->second != literal) {
            changing.insert(property);
          }
        }
      }
    }
    for (const auto& [property, literal] : first) {
      file_.set(property.first, property.second, literal);
    }
    return changing;
  }

  std::string animation_of(const Member& clip, const std::vector<State>& states,
                           const std::set<Property>& changing) {
    std::map<Property, Track> tracks;
    std::int64_t tick = 0;
    for (std::size_t i = 0; i < states.size(); ++i) {
      for (const auto& [property, literal] : with_disabled_shapes(states[i])) {
        if (!changing.contains(property)) continue;

        Track& track = tracks[property];
        if (track.empty() || track.back().second != literal) track.emplace_back(tick, literal);
      }
      tick += static_cast<std::int64_t>(clip.value["frames"].item(i)["ticks"].number());
    }

    // Godot shows an animation's very end for one step, before it loops or goes on. So a loop has
    // its first keys there again, and a clip with another after it ends a tick early.
    const bool loops = clip.value["loop"].flag();
    for (auto& [property, track] : tracks) {
      const auto [start, literal] = track.front();
      if (loops && start == 0 && literal != track.back().second) track.emplace_back(tick, literal);
    }
    if (clip.value["next"].is_text() && tick > 1) --tick;
    return file_.animation(clip.key, tick, loops, tracks);
  }

  void add_animations(std::size_t player, const std::vector<std::vector<State>>& states,
                      const std::set<Property>& changing) {
    std::string library;
    for (std::size_t i = 0; i < states.size(); ++i) {
      const Member& clip = clips_.members()[i];
      library +=
          fmt::format("{}{}: {}", i == 0 ? "" : ",\n", godot::quoted(animations_.at(clip.key)),
                      animation_of(clip, states[i], changing));
    }

    // Hitboxes change in step with the physics, and not with the screen.
    file_.set(player, "callback_mode_process", "0");
    file_.set(player, "libraries",
              fmt::format("{{\n\"\": {}\n}}",
                          file_.resource("AnimationLibrary", "_data = {\n" + library + "\n}\n")));
    for (const auto& [name, clip] : clips_.members()) {
      if (clip["next"].is_null()) continue;
      file_.set(player, godot::quoted("next/" + animations_.at(name)),
                "&" + godot::quoted(animations_.at(clip["next"].text())));
    }
  }

  const Value& entry_;
  const LayerTable& layers_;
  std::string to_top_;
  Value clips_;
  std::map<std::string, std::string> animations_;  ///< Their names, by those of the clips.

  SceneFile file_;
  std::size_t sprite_ = 0;
  std::map<std::pair<std::string, bool>, std::size_t> areas_;  ///< By category, and if upright.
  std::map<ShapeKey, std::size_t> shapes_;
};

}  // namespace

Result<std::string> type_scene(const std::string& name, const Value& entry,
                               const LayerTable& layers, const std::string& to_top) {
  return TypeSceneWriter(entry, layers, to_top).write(name);
}

}  // namespace kasuri::godot
