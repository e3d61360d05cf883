#include "editor/exchange/godot/scene_file.hpp"

#include <fmt/core.h>

#include "editor/exchange/godot/literal.hpp"

namespace kasuri::godot {
namespace {

std::string seconds(std::int64_t ticks) {
  return real(static_cast<double>(ticks) / 60);
}

/// Its keys are discrete: each holds until the next.
std::string track_text(std::size_t index, const std::string& path, const Track& track) {
  std::string times;
  std::string transitions;
  std::string values;
  for (const auto& [tick, literal] : track) {
    const char* separator = times.empty() ? "" : ", ";
    times.append(separator) += seconds(tick);
    transitions.append(separator) += '1';
    values.append(separator) += literal;
  }
  return fmt::format(R"(tracks/{0}/type = "value"
tracks/{0}/path = NodePath({1})
tracks/{0}/interp = 0
tracks/{0}/keys = {{
"times": PackedFloat32Array({2}),
"transitions": PackedFloat32Array({3}),
"update": 1,
"values": [{4}]
}}
)",
                     index, godot::quoted(path), times, transitions, values);
}

}  // namespace

std::size_t SceneFile::add_node(std::string_view type, std::string_view name, std::size_t parent) {
  const std::string plain = plain_name(name, type);
  if (nodes_.empty()) {
    nodes_.push_back({".", fmt::format("[node name=\"{}\" type=\"{}\"]\n", plain, type)});
    return 0;
  }

  const std::string unique = names_.take(plain);
  nodes_.push_back({parent == 0 ? unique : path_of(parent) + "/" + unique,
                    fmt::format("\n[node name=\"{}\" type=\"{}\" parent=\"{}\"]\n", unique, type,
                                path_of(parent))});
  return nodes_.size() - 1;
}

void SceneFile::set(std::size_t node, std::string_view property, std::string_view literal) {
  nodes_[node].text += fmt::format("{} = {}\n", property, literal);
}

std::string SceneFile::texture(const std::string& path) {
  const auto [entry, is_new] = textures_.try_emplace(path, textures_.size() + 1);
  if (is_new) {
    textures_text_ += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"{}\"]\n\n",
                                  godot::quoted(path), entry->second);
  }
  return fmt::format("ExtResource(\"{}\")", entry->second);
}

std::string SceneFile::resource(std::string_view type, const std::string& properties) {
  const auto [entry, is_new] = resources_.try_emplace({type, properties}, resources_.size() + 1);
  if (is_new) {
    resources_text_ += fmt::format("[sub_resource type=\"{0}\" id=\"{0}_{1}\"]\n{2}\n", type,
                                   entry->second, properties);
  }
  return fmt::format("SubResource(\"{}_{}\")", type, entry->second);
}

std::string SceneFile::animation(std::string_view name, std::int64_t ticks, bool loops,
                                 const std::map<Property, Track>& tracks) {
  std::string properties =
      fmt::format("resource_name = {}\nlength = {}\nloop_mode = {}\nstep = {}\n",
                  godot::quoted(name), seconds(ticks), loops ? 1 : 0, seconds(1));
  std::size_t index = 0;
  for (const auto& [property, track] : tracks) {
    properties +=
        track_text(index++, fmt::format("{}:{}", path_of(property.first), property.second), track);
  }
  return resource("Animation", properties);
}

std::string SceneFile::text() const {
  std::string out = "[gd_scene format=3]\n\n" + textures_text_ + resources_text_;
  for (const Node& node : nodes_) {
    out += node.text;
  }
  return out;
}

}  // namespace kasuri::godot
