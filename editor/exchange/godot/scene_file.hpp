#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "editor/exchange/import/names.hpp"

namespace kasuri::godot {

/// One property of one of a SceneFile's nodes.
using Property = std::pair<std::size_t, std::string_view>;

/// The keys of one property in an animation: the tick of each, and its literal.
using Track = std::vector<std::pair<std::int64_t, std::string>>;

/// The text of a .tscn file. It knows Godot's syntax, and nothing of levels.
class SceneFile {
 public:
  /// The first is the root, and is its own parent. The name is made valid, and unlike any other.
  std::size_t add_node(std::string_view type, std::string_view name, std::size_t parent = 0);

  /// From the root.
  const std::string& path_of(std::size_t node) const { return nodes_[node].path; }

  void set(std::size_t node, std::string_view property, std::string_view literal);

  // Each of these gives the literal that refers to what it added. Nothing is added twice.
  std::string texture(const std::string& path);
  std::string resource(std::string_view type, const std::string& properties);
  std::string animation(std::string_view name, std::int64_t ticks, bool loops,
                        const std::map<Property, Track>& tracks);

  std::string text() const;

 private:
  struct Node {
    std::string path;
    std::string text;
  };

  std::vector<Node> nodes_;
  UniqueNames names_;
  std::map<std::string, std::size_t> textures_;
  std::map<std::pair<std::string_view, std::string>, std::size_t> resources_;
  std::string textures_text_;
  std::string resources_text_;
};

}  // namespace kasuri::godot
