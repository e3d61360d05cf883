#include "editor/exchange/tiled/file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "shared/format/json.hpp"
#include "shared/format/xml.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr double largest_tiled_number = 4294967295.0;

bool holds_tiled_number(std::string_view key) {
  static const std::set<std::string_view> keys{
      "columns",   "duration", "firstgid", "gid",       "height",     "hexsidelength",
      "id",        "margin",   "offsetx",  "offsety",   "opacity",    "parallaxx",
      "parallaxy", "rotation", "spacing",  "tilecount", "tileheight", "tileid",
      "tilewidth", "width",    "x",        "y",         "imagewidth", "imageheight"};
  return keys.contains(key);
}

bool holds_tiled_flag(std::string_view key) {
  return key == "visible" || key == "infinite" || key == "repeatx" || key == "repeaty";
}

std::string not_a_number(std::string_view key, std::string_view text) {
  const bool comma = text.find(',') != std::string_view::npos;
  return fmt::format("{} is {}, but must be a number{}", key,
                     in_quotes(first_invalid_utf8(text.substr(0, 40)) ? "" : text.substr(0, 40)),
                     comma ? ", with a decimal point and no comma" : "");
}

/// Reading goes on after an error; the first is kept.
class TmxReader {
 public:
  explicit TmxReader(const std::string& file) : file_(file) {}

  Result<Value> read(const XmlElement& root) {
    Value value = record(root).with("type", root.name);
    if (error_) return tl::make_unexpected(std::move(*error_));
    return value;
  }

 private:
  void fail(const XmlElement& element, std::string message) {
    if (error_) return;
    error_ = failure("bad-map", file_, std::move(message), element.line, element.column).value();
  }

  double number(const XmlElement& element, std::string_view key, std::string_view text) {
    const auto value = parse_decimal(text);
    if (!value) {
      fail(element, not_a_number(key, text));
    } else if (std::abs(*value) > largest_tiled_number) {
      fail(element, fmt::format("{} is too large", key));
    }
    return error_ ? 0 : *value;
  }

  Value points(const XmlElement& element) {
    const std::string* attribute = element.attribute("points");
    std::string_view rest = attribute == nullptr ? std::string_view() : *attribute;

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

  Value property_value(const XmlElement& property) {
    const std::string* type = property.attribute("type");
    const std::string* attribute = property.attribute("value");
    std::string text = attribute == nullptr ? property.text : *attribute;

    if (type == nullptr) return text;
    if (*type == "bool") return text == "true" || text == "1";
    if (*type == "class") {
      std::vector<Member> members;
      if (const XmlElement* within = property.child("properties")) {
        const Value list = properties(*within);
        for (const Value& member : list.items()) {
          members.push_back({member["name"].text(), member["value"]});
        }
      }
      return Value::record(std::move(members));
    }
    if (*type != "int" && *type != "float" && *type != "object") return text;

    const auto value = parse_decimal(text.empty() ? "0" : text);
    if (!value) fail(property, not_a_number("a property", text));
    return value.value_or(0);
  }

  Value properties(const XmlElement& element) {
    std::vector<Value> list;
    for (const XmlElement& property : element.children) {
      const std::string* name = property.attribute("name");
      const std::string* type = property.attribute("type");
      if (name == nullptr) continue;

      list.push_back(Value::record({{"name", *name},
                                    {"type", type == nullptr ? "string" : *type},
                                    {"value", property_value(property)}}));
    }
    return Value::list(std::move(list));
  }

  /// The tiles of a layer or a chunk.
  Value cells(const XmlElement& element) {
    if (element.children.empty()) return element.text;

    std::vector<Value> gids;
    for (const XmlElement& tile : element.children) {
      const std::string* gid = tile.attribute("gid");
      gids.emplace_back(gid == nullptr ? 0 : number(tile, "gid", *gid));
    }
    return Value::list(std::move(gids));
  }

  std::vector<Member> attributes(const XmlElement& element) {
    std::vector<Member> members{{"#line", element.line}};
    for (const XmlElement::Attribute& one : element.attributes) {
      if (holds_tiled_number(one.name)) {
        members.push_back({one.name, number(element, one.name, one.value)});
      } else if (holds_tiled_flag(one.name)) {
        members.push_back({one.name, one.value != "0" && one.value != "false"});
      } else {
        members.push_back({one.name, one.value});
      }
    }
    return members;
  }

  Value record(const XmlElement& element) {
    std::vector<Member> members = attributes(element);
    std::map<std::string, std::vector<Value>> lists;
    std::map<std::string, Value> single;

    for (const XmlElement& child : element.children) {
      const std::string& name = child.name;
      const bool in_map = element.name == "map" || element.name == "group";

      if (name == "properties") {
        single[name] = properties(child);
      } else if (in_map && (name == "layer" || name == "objectgroup" || name == "imagelayer" ||
                            name == "group")) {
        lists["layers"].push_back(record(child).with("type", name == "layer" ? "tilelayer" : name));
      } else if (element.name != "template" &&
                 (name == "tileset" || name == "tile" || name == "object")) {
        lists[name + "s"].push_back(record(child));
      } else if (name == "animation") {
        for (const XmlElement& frame : child.children) {
          lists[name].push_back(record(frame));
        }
      } else if (name == "image") {
        const Value image = record(child);
        single["image"] = image["source"];
        single["imagewidth"] = image["width"];
        single["imageheight"] = image["height"];
        single["transparentcolor"] = image["trans"];
        if (const XmlElement* within = child.child("data");
            within != nullptr && !image.has("source")) {
          single["image"] = "embedded";
          single["#picture"] = within->text;
        }
      } else if (name == "data") {
        const Value data = Value::record(attributes(child));
        single["encoding"] = data["encoding"];
        single["compression"] = data["compression"];
        if (child.child("chunk") == nullptr) single["data"] = cells(child);
        for (const XmlElement& chunk : child.children) {
          if (chunk.name != "chunk") continue;
          lists["chunks"].push_back(Value::record(attributes(chunk)).with("data", cells(chunk)));
        }
      } else if (name == "polygon" || name == "polyline") {
        single[name] = points(child);
      } else if (name == "ellipse" || name == "point" || name == "capsule") {
        single[name] = true;
      } else if (name == "text") {
        single[name] = Value::record({{"text", child.text}});
      } else if (name == "tileoffset" || name == "objectgroup" || name == "tileset" ||
                 name == "object") {
        single[name] = record(child);
      } else {
        single["<" + name + ">"] = true;
      }
    }

    for (auto& entry : lists) {
      single[entry.first] = Value::list(std::move(entry.second));
    }
    // An attribute that has the name of a child must not stand in for it unchecked.
    std::erase_if(members, [&](const Member& member) { return single.contains(member.key); });
    for (auto& entry : single) {
      if (!entry.second.is_null()) members.push_back({entry.first, std::move(entry.second)});
    }
    return Value::record(std::move(members));
  }

  const std::string& file_;
  std::size_t points_ = 0;
  std::optional<Problem> error_;
};

/// The first key that should hold a number and does not. Its place is gathered on the way out.
std::optional<Problem> bad_tiled_number(const Value& value) {
  std::size_t index = 0;
  for (const Value& item : value.items()) {
    if (auto problem = bad_tiled_number(item)) {
      problem->place = Place() / index / problem->place;
      return problem;
    }
    ++index;
  }

  for (const Member& member : value.members()) {
    if (member.key.ends_with("properties") || member.key.ends_with("propertytypes")) continue;

    std::optional<Problem> problem;
    if (!holds_tiled_number(member.key)) {
      problem = bad_tiled_number(member.value);
    } else if (member.value.is_text()) {
      problem = Problem{not_a_number(member.key, member.value.text()) + ", without quotes"};
    } else if (!member.value.is_number() ||
               std::abs(member.value.number()) > largest_tiled_number) {
      problem = Problem{fmt::format("{} must be a number of at most ten digits", member.key)};
    }
    if (problem) {
      problem->place = Place() / member.key / problem->place;
      return problem;
    }
  }
  return std::nullopt;
}

Result<Value> parse_tiled_json(std::string bytes, const std::string& file) {
  if (static_cast<std::size_t>(std::count(bytes.begin(), bytes.end(), ',')) > limits::tiled_cells) {
    return failure("limit", file, fmt::format("has more than {} values", limits::tiled_cells));
  }

  auto json = parse_json(std::move(bytes), file);
  if (!json) return tl::make_unexpected(json.error());

  const DocumentKind kind = kind_of(json->value);
  if (kind != DocumentKind::tiled && kind != DocumentKind::unknown) {
    return failure("wrong-kind", file, "is Kasuri's own, and needs no import");
  }

  std::vector<Problem> problems = std::move(json->problems);
  if (auto problem = bad_tiled_number(json->value)) {
    problem->code = "bad-map";
    problems.push_back(std::move(*problem));
  }
  locate(problems, json->source);
  if (!problems.empty()) return tl::make_unexpected(problems.front());

  // Files from before Tiled 1.0 do not say what they are.
  const Value& value = json->value;
  if (value.has("type") || !value.has("tilewidth")) return value;
  return value.with("type", value.has("layers") ? "map" : "tileset");
}

Result<Value> parse_tiled_xml(std::string bytes, const std::string& file) {
  return parse_xml(std::move(bytes), file).and_then([&](const XmlElement& root) {
    return TmxReader(file).read(root);
  });
}

}  // namespace

Result<Value> parse_tiled(std::string bytes, const std::string& file, std::string_view kind) {
  // In UTF-16 too, the first byte that is neither a mark, a space nor zero tells the two apart.
  using namespace std::string_view_literals;
  const std::size_t first = bytes.find_first_not_of(" \t\r\n\0\xef\xbb\xbf\xff\xfe"sv);
  const bool is_json = first != std::string::npos && (bytes[first] == '{' || bytes[first] == '/');

  auto value =
      is_json ? parse_tiled_json(std::move(bytes), file) : parse_tiled_xml(std::move(bytes), file);
  if (!value) return value;

  const std::string& found = (*value)["type"].text();
  if (found == kind) return value;
  if (found == "map" || found == "tileset" || found == "template") {
    return failure("wrong-kind", file,
                   fmt::format("is a Tiled {}, where a {} is needed", found, kind));
  }
  const std::string said = found.empty() ? "" : ": it says it is " + in_quotes(found);
  return failure(
      "wrong-kind", file,
      fmt::format("is not a Tiled {}{}{}", kind, said, suggestion(found, {std::string(kind)})));
}

}  // namespace kasuri
