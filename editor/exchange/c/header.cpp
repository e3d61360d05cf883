#include "editor/exchange/c/header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <utility>
#include <vector>

#include "editor/exchange/c/declarations.hpp"
#include "shared/level/parts.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// C99 promises no longer a string literal, and compilers warn of one.
constexpr std::size_t longest_c_literal = 4095;

/// ASCII letters and digits stay, other bytes of UTF-8 become hexadecimal, and each run of the rest
/// is one underscore, since C++ reserves names with two in a row.
std::string c_suffix(std::string_view stem) {
  std::string suffix = "_";
  for (const char c : stem) {
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9')) {
      suffix += c;
    } else if (const auto byte = static_cast<unsigned char>(c); byte >= 0x80) {
      suffix += fmt::format("{:02x}", byte);
    } else if (suffix.back() != '_') {
      suffix += '_';
    }
  }
  return suffix;
}

std::string c_struct(std::initializer_list<std::string> members) {
  std::string out;
  for (const std::string& member : members) {
    out.append(out.empty() ? "{" : ", ") += member;
  }
  return out + "}";
}

/// A flag is 0 or 1.
std::string c_number(const Value& value, double otherwise = 0) {
  return number_text(value.flag() ? 1 : value.number(otherwise));
}

std::string c_point(const Value& pair) {
  return c_struct({c_number(pair.item(0)), c_number(pair.item(1))});
}

std::string c_region(const Value& region) {
  return c_struct({c_number(region.item(0)), c_number(region.item(1)), c_number(region.item(2)),
                   c_number(region.item(3))});
}

std::string c_constant(const Value& choice) {
  std::string name = "KASURI_";
  for (const char c : choice.text()) {
    name += static_cast<char>(c - 'a' + 'A');
  }
  return name;
}

std::string c_clip_index(const Value& type, const Value& name) {
  const auto clips = type["clips"].members();
  const auto found = std::find_if(clips.begin(), clips.end(),
                                  [&](const Member& clip) { return clip.key == name.text(); });
  return std::to_string(name.is_null() ? -1 : found - clips.begin());
}

/// One array for all of a level's points, or hitboxes, or frames. Whatever has some points into it.
class CArray {
 public:
  CArray(std::string_view type, std::string_view noun, const std::string& suffix)
      : type_(type), name_(fmt::format("kasuri_{}{}", noun, suffix)) {}

  /// Gives the pointer and the count. `write` may add to this array too. Items that are there
  /// already are not added again.
  template <class Item, class Write>
  std::string add(std::span<const Item> items, const Write& write) {
    if (items.empty()) return "NULL, 0";

    std::string lines;
    for (const Item& item : items) {
      lines.append("  ").append(write(item)) += ",\n";
    }
    const auto [run, is_new] = runs_.try_emplace(std::move(lines), count_);
    if (is_new) {
      lines_ += run->first;
      count_ += items.size();
    }
    return fmt::format("{} + {}, {}", name_, run->second, items.size());
  }

  std::string definition() const {
    if (count_ == 0) return "";
    return fmt::format("static const {} {}[{}] = {{\n{}}};\n\n", type_, name_, count_, lines_);
  }

 private:
  std::string_view type_;
  std::string name_;
  std::string lines_;
  std::size_t count_ = 0;
  std::map<std::string, std::size_t> runs_;
};

class CHeaderWriter {
 public:
  CHeaderWriter(const Value& document, std::string_view stem)
      : document_(document), suffix_(c_suffix(stem)) {}

  std::string write() && {
    const std::string level = c_struct(
        {text(document_["name"]), c_number(document_["ticks_per_second"]),
         texts(document_["categories"]),
         rows_.add(document_["collisions"].items(), [&](const Value& one) { return row(one); }),
         types_.add(document_["types"].members(),
                    [&](const Member& one) { return type(one.key, one.value); })});

    std::string arrays;
    for (const CArray* array : {&letters_, &texts_, &points_, &parts_, &hitboxes_, &zones_,
                                &regions_, &frames_, &clips_, &children_, &types_, &rows_}) {
      arrays += array->definition();
    }
    return fmt::format(
        "/* Hitboxes, exported by Kasuri. The next export replaces this file.\n"
        "   Begin at kasuri_level{0}, on the last lines. */\n\n"
        "{1}\n#ifndef KASURI_LEVEL{0}\n#define KASURI_LEVEL{0}\n\n"
        "{2}KASURI_MAYBE_UNUSED static const KasuriLevel kasuri_level{0} =\n  {3};\n\n#endif\n",
        suffix_, c_declarations, arrays, level);
  }

 private:
  /// In ASCII alone, so that no compiler's idea of the file's encoding matters.
  std::string text(const Value& value) {
    if (value.is_null()) return "{NULL, 0}";

    const std::string& bytes = value.text();
    const auto octal = [](char c) {
      return fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    };
    if (bytes.size() > longest_c_literal) {
      const std::string run = letters_.add(std::span(bytes.c_str(), bytes.size() + 1),
                                           [&](char c) { return fmt::format("'{}'", octal(c)); });
      return fmt::format("{{{} - 1}}", run);
    }

    std::string literal;
    for (const char c : bytes) {
      // Two question marks could begin a trigraph.
      if (c == '"' || c == '\\' || c == '?') literal += '\\';
      literal += c >= ' ' && c <= '~' ? std::string(1, c) : octal(c);
    }
    return fmt::format("{{\"{}\", {}}}", literal, bytes.size());
  }

  std::string texts(const Value& list) {
    return texts_.add(list.items(), [&](const Value& one) { return text(one); });
  }

  std::ptrdiff_t category(const Value& name) const {
    const auto names = document_["categories"].items();
    return std::find(names.begin(), names.end(), name) - names.begin();
  }

  std::string row(const Value& entry) const {
    std::uint64_t hits = 0;
    for (const Value& name : entry["hits"].items()) {
      hits |= std::uint64_t{1} << category(name);
    }
    return c_struct({std::to_string(category(entry["who"])), fmt::format("0x{:x}u", hits),
                     c_constant(entry["effect"]), c_constant(entry["detect"]),
                     c_constant(entry["take"]), c_number(entry["once"]),
                     c_number(entry["score"].is_number()), c_number(entry["score"])});
  }

  std::string hitboxes(const Value& list) {
    const auto part = [&](const Value& points) {
      return c_struct({points_.add(points.items(), c_point)});
    };
    return hitboxes_.add(list.items(), [&](const Value& hitbox) {
      return c_struct({text(hitbox["name"]), std::to_string(category(hitbox["category"])),
                       c_constant(hitbox["shape"]), c_point(hitbox["center"]),
                       c_point(hitbox["size"]), c_number(hitbox["angle"]),
                       c_number(hitbox["radius"]), points_.add(hitbox["points"].items(), c_point),
                       parts_.add(hitbox["convex_parts"].items(), part),
                       c_number(hitbox["upright"]), c_number(hitbox["vulnerability"])});
    });
  }

  std::string clips(const Value& owner) {
    const auto frame = [&](const Value& entry) {
      return c_struct({c_number(entry["ticks"]), text(entry["image"]), c_region(entry["region"]),
                       hitboxes(entry["hitboxes"])});
    };
    return clips_.add(owner["clips"].members(), [&](const Member& clip) {
      return c_struct({text(clip.key), c_number(clip.value["loop"]),
                       c_clip_index(owner, clip.value["next"]),
                       frames_.add(clip.value["frames"].items(), frame)});
    });
  }

  std::string picture(const Value& entry) {
    const std::string& flip = entry["flip"].text();
    const Color tint = parse_color(entry["tint"].text()).value_or(Color{});
    const Value& sheet = entry["sheet"];
    return c_struct({text(entry["image"]), c_region(entry["region"]), text(entry["art"]),
                     c_point(entry["size"]), c_number(flip.starts_with('x')),
                     c_number(flip.ends_with('y')), c_number(entry["angle"]),
                     fmt::format("0x{:02x}{:02x}{:02x}{:02x}u", tint.r, tint.g, tint.b, tint.a),
                     c_number(entry["smooth"]), c_number(sheet["every"]),
                     c_number(sheet["by_health"]),
                     regions_.add(sheet["regions"].items(), c_region)});
  }

  std::string type(const std::string& name, const Value& entry) {
    const auto zone = [](const Value& one) {
      return c_struct({c_number(one["from"]), c_number(one["to"]), c_constant(one["bounce"]),
                       c_number(one["angle"].item(0)), c_number(one["angle"].item(1))});
    };
    const auto child = [&](const Value& one) {
      return c_struct({text(one["type"]), c_point(one["center"]), c_number(one["angle"]),
                       c_point(one["joint"]), c_number(one["upright"]), c_number(one["shields"])});
    };
    const auto form = [&](const Value& one) { return type(name, one); };

    std::string clip_for;
    for (const Member& occasion : entry["clip_for"].members()) {
      clip_for.append(clip_for.empty() ? "" : ", ") += c_clip_index(entry, occasion.value);
    }
    const Value& bar = entry["bar"];
    return c_struct(
        {text(name), std::to_string(category(entry["category"])), c_point(entry["size"]),
         c_number(entry["spin"]), c_number(entry["face"]), c_number(entry["front"]),
         hitboxes(entry["hitboxes"]), zones_.add(entry["zones"].items(), zone),
         c_struct({c_point(bar["center"]), c_point(bar["size"]), c_number(bar["angle"])}),
         clips(entry), c_struct({clip_for}), picture(entry["picture"]),
         types_.add(entry["phases"].items(), form), types_.add(entry["variants"].items(), form),
         c_number(entry["health"], -1), c_number(entry["after"], -1), texts(entry["objects"]),
         children_.add(entry["children"].items(), child)});
  }

  const Value& document_;
  std::string suffix_;
  CArray letters_{"char", "letters", suffix_};
  CArray texts_{"KasuriText", "texts", suffix_};
  CArray points_{"KasuriPoint", "points", suffix_};
  CArray parts_{"KasuriConvexPart", "parts", suffix_};
  CArray hitboxes_{"KasuriHitbox", "hitboxes", suffix_};
  CArray zones_{"KasuriZone", "zones", suffix_};
  CArray regions_{"KasuriRegion", "regions", suffix_};
  CArray frames_{"KasuriFrame", "frames", suffix_};
  CArray clips_{"KasuriClip", "clips", suffix_};
  CArray children_{"KasuriChild", "children", suffix_};
  CArray types_{"KasuriType", "types", suffix_};
  CArray rows_{"KasuriRow", "rows", suffix_};
};

}  // namespace

std::string c_header(const Value& document, std::string_view stem) {
  return CHeaderWriter(document, stem).write();
}

}  // namespace kasuri
