#include "editor/exchange/tiled/tmx.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "editor/exchange/tiled/file.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

/// JSON has no record for some elements. Their attributes are keys of the record around them.
std::string folded_key(const std::string& element, const std::string& attribute) {
  static const std::map<std::string_view, std::string_view> keys{
      {"image.source", "image"},       {"image.width", "imagewidth"},
      {"image.height", "imageheight"}, {"image.trans", "transparentcolor"},
      {"data.encoding", "encoding"},   {"data.compression", "compression"},
      {"polygon.points", "polygon"},   {"polyline.points", "polyline"}};

  std::string key = element + "." + attribute;
  if (const auto found = keys.find(key); found != keys.end()) key = found->second;
  return key;
}

/// Reading goes on after an error; the first is kept.
class TmxReader {
 public:
  explicit TmxReader(const std::string& file) : file_(file) {}

  Result<Value> read(const XmlElement& root) {
    Value value = record(root, root.name);
    if (error_) return tl::make_unexpected(std::move(*error_));
    return value;
  }

 private:
  /// A record in the making. Of two members with one key the first is read, and the other reported.
  struct Gathered {
    std::vector<Member> members;
    std::map<std::string_view, std::vector<Value>> lists;
  };

  void fail(const XmlElement& element, std::string message) {
    if (error_) return;
    error_ = failure("bad-map", file_, std::move(message), element.line, element.column).value();
  }

  double number(const XmlElement& element, std::string_view key, std::string_view text) {
    const auto value = parse_decimal(text);
    if (!value) {
      fail(element, not_a_number(key, text));
    } else if (std::abs(*value) > largest_number) {
      fail(element, fmt::format("{} is too large", key));
    }
    return error_ ? 0 : *value;
  }

  Value points(const XmlElement& element, std::string_view rest) {
    std::vector<Value> list;
    while (!rest.empty() && !error_) {
      const std::string_view pair = rest.substr(0, rest.find_first_of(" \t\r\n"));
      rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
      if (pair.empty()) continue;
      if (++points_ > limits::tiled_points)
        fail(element, fmt::format("its polygons have more than {} points", limits::tiled_points));

      const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
      list.push_back(Value::record({{"x", number(element, "x", pair.substr(0, comma))},
                                    {"y", number(element, "y", pair.substr(comma + 1))}}));
    }
    return Value::list(std::move(list));
  }

  /// Of a property, or of an item of a list.
  Value property_value(const XmlElement& property, const std::string& text) {
    const std::string* type = property.attribute("type");
    if (type == nullptr) return text;
    if (*type == "bool") return text == "true" || text == "1";
    if (*type == "list") return Value::list();
    if (*type == "class") return {};
    if (!is_one_of(*type, {"int", "float", "object"})) return text;

    const auto value = parse_decimal(text.empty() ? "0" : text);
    if (!value) fail(property, not_a_number("a property", text));
    return value.value_or(0);
  }

  Value attribute_value(const XmlElement& element, std::string_view key, const std::string& text) {
    if (holds_number(key)) return number(element, key, text);
    if (key == "polygon" || key == "polyline") return points(element, text);
    if (is_one_of(key, {"visible", "infinite", "repeatx", "repeaty"}))
      return text != "0" && text != "false";
    return text;
  }

  void add_attributes(const XmlElement& element, bool folded, Gathered& into) {
    const bool is_property = element.name == "property" || element.name == "item";
    for (const XmlElement::Attribute& one : element.attributes) {
      if (one.name.starts_with("xmlns") || one.name.ends_with("chemaLocation")) continue;

      const std::string key = folded ? folded_key(element.name, one.name) : one.name;
      if (is_property && (key == "value" || key == "default")) {
        into.members.push_back({"value", property_value(element, one.value)});
      } else if (key != "tile.gid") {
        into.members.push_back({key, attribute_value(element, key, one.value)});
      }
    }
  }

  void add_text(const XmlElement& element, Gathered& into) {
    const std::string& name = element.name;
    const bool is_blank = element.text.find_first_not_of(" \t\r\n") == std::string::npos;

    if (name == "text") {
      into.members.push_back({"text", element.text});
    } else if (is_one_of(name, {"property", "item"}) && element.children.empty() &&
               element.attribute("value") == nullptr && element.attribute("default") == nullptr) {
      into.members.push_back({"value", property_value(element, element.text)});
    } else if (!is_blank) {
      into.members.push_back({name == "data" || name == "chunk" ? "data" : "#text", element.text});
    }
  }

  void add_child(const XmlElement& child, const std::string& parent, Gathered& into) {
    const std::string& name = child.name;

    if (is_one_of(parent, {"map", "group"}) &&
        is_one_of(name, {"layer", "objectgroup", "imagelayer", "group"})) {
      into.lists["layers"].push_back(record(child, name == "layer" ? "tilelayer" : name));
    } else if (name == "tile" && is_one_of(parent, {"data", "chunk"})) {
      const std::string* gid = child.attribute("gid");
      into.lists["data"].emplace_back(gid == nullptr ? 0 : number(child, "gid", *gid));
      gather(child, true, into);
    } else if (const std::string_view list = list_for(name);
               !list.empty() && parent != "template") {
      into.lists[list].push_back(record(child));
    } else if (is_one_of(name, {"tileoffset", "objectgroup", "tileset", "object", "text"})) {
      into.members.push_back({name, record(child)});
    } else if (is_one_of(name, {"ellipse", "point", "capsule"})) {
      into.members.push_back({name, true});
      gather(child, true, into);
    } else if (is_one_of(name,
                         {"properties", "animation", "image", "data", "polygon", "polyline"})) {
      if (name == "image" && child.attribute("source") == nullptr && child.child("data") != nullptr)
        into.members.push_back({"image", "embedded"});
      gather(child, true, into);
    } else {
      into.members.push_back({"<" + name + ">", Value::record({{"#line", child.line}})});
    }
  }

  /// The key of the list that such an element is an item of, if any.
  static std::string_view list_for(std::string_view name) {
    static const std::map<std::string_view, std::string_view> keys{
        {"tileset", "tilesets"},    {"tile", "tiles"},
        {"object", "objects"},      {"chunk", "chunks"},
        {"property", "properties"}, {"item", "value"},
        {"frame", "animation"},     {"objecttype", "objecttypes"}};
    const auto found = keys.find(name);
    return found == keys.end() ? std::string_view() : found->second;
  }

  void gather(const XmlElement& element, bool folded, Gathered& into) {
    add_attributes(element, folded, into);
    add_text(element, into);
    for (const XmlElement& child : element.children) {
      add_child(child, element.name, into);
    }
  }

  Value record(const XmlElement& element, std::string_view type = {}) {
    Gathered gathered;
    gathered.members.reserve(element.attributes.size() + 2);
    gathered.members.push_back({"#line", element.line});
    if (!type.empty()) gathered.members.push_back({"type", type});
    gather(element, false, gathered);

    for (auto& entry : gathered.lists) {
      gathered.members.insert(gathered.members.begin() + 1,
                              {std::string(entry.first), Value::list(std::move(entry.second))});
    }
    return Value::record(std::move(gathered.members));
  }

  const std::string& file_;
  std::size_t points_ = 0;
  std::optional<Problem> error_;
};

}  // namespace

Result<Value> value_of_tmx(const XmlElement& root, const std::string& file) {
  return TmxReader(file).read(root);
}

bool holds_number(std::string_view key) {
  static const std::set<std::string_view> keys{"columns",
                                               "duration",
                                               "firstgid",
                                               "gid",
                                               "height",
                                               "hexsidelength",
                                               "id",
                                               "margin",
                                               "offsetx",
                                               "offsety",
                                               "opacity",
                                               "parallaxx",
                                               "parallaxy",
                                               "rotation",
                                               "spacing",
                                               "tilecount",
                                               "tileheight",
                                               "tileid",
                                               "tilewidth",
                                               "width",
                                               "x",
                                               "y",
                                               "imagewidth",
                                               "imageheight",
                                               "skewx",
                                               "skewy",
                                               "parallaxoriginx",
                                               "parallaxoriginy"};
  return keys.contains(key);
}

std::string not_a_number(std::string_view key, std::string_view text) {
  const bool comma = text.find(',') != std::string_view::npos;
  return fmt::format("{} is {}, but must be a number{}", key,
                     in_quotes(first_invalid_utf8(text.substr(0, 40)) ? "" : text.substr(0, 40)),
                     comma ? ", with a decimal point and no comma" : "");
}

}  // namespace kasuri::tiled
