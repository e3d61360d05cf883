#include "editor/lab/runs/play_hash.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "shared/format/xml.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

/// A key that is not listed here counts, so a new one makes runs old until it is.
bool is_for_show(const Field& field) {
  static const std::set<std::string_view> keys{
      "$schema",    "format", "uses",   "author", "meta",   "background", "music",
      "silence",    "art",    "sprite", "tint",   "label",  "sounds",     "health_bar",
      "categories", "color",  "show",   "image",  "region", "cell"};
  return keys.contains(field.key) || (field.key == "name" && field.kind == FieldKind::text);
}

bool is_action_for_show(const Value& value, const Record& record) {
  return record.name == "action" &&
         std::ranges::any_of(std::vector{"text", "sound", "music", "shake", "flash"},
                             [&](const char* verb) { return value.has(verb); });
}

/// Whether a type has clips, and they are only pictures.
bool has_clips_for_show(const Value& type) {
  const auto collides = [](const Member& clip) {
    return std::ranges::any_of(clip.value["frames"].items(),
                               [](const Value& frame) { return frame.has("hitboxes"); });
  };
  return type.has("clips") && std::ranges::none_of(type["clips"].members(), collides);
}

class PlayHasher {
 public:
  PlayHasher(const Level& level, const Assets& assets)
      : level_(level), assets_(assets), format_(format_of(level)) {}

  std::uint64_t of_level() {
    const Value settings = level_.root.without("types").without("rules");
    std::uint64_t hash = mix(static_cast<std::uint64_t>(versions_of(level_).rules),
                             of_record(settings, in_format(level_record(), format_)));

    const Record& object_keys = in_format(object_record(), format_);
    for (const Object& object : level_.objects) {
      const std::string& group = object.overrides["group"].text();
      const Value keys = to_value(object);
      hash =
          mix(hash, of_record(named_.contains(group) ? keys : keys.without("group"), object_keys));
    }

    // A type can mention others, which then join the list.
    const Record& type_keys = in_format(type_record(), format_);
    for (std::size_t done = 0; done < types_.size();) {
      hash = mix(hash, of_record(level_.root["types"][types_[done++]], type_keys));
    }
    return hash;
  }

 private:
  /// In the order of the table of fields, which leaves out unknown keys.
  std::uint64_t of_record(const Value& value, const Record& record) {
    const bool skips_clips = !record.overrides && has_clips_for_show(value);
    std::uint64_t hash = 0;
    for (const Field& field : record.fields) {
      const Value* member = value.find(field.key);
      if (member == nullptr || is_for_show(field)) continue;
      if (skips_clips && (field.key == "clips" || field.key == "clip_for")) continue;
      if (!record.overrides && field.fallback == *member) continue;

      hash = mix(mix(hash, hash_text(field.key)), of_field(*member, field));
    }
    return hash;
  }

  std::uint64_t of_field(const Value& value, const Field& field) {
    if (field.names == Named::group && value.is_text()) named_.insert(value.text());
    if (field.kind == FieldKind::type && value.is_text()) return number_of_type(value.text());
    if (field.file == FileKind::pattern && value.is_text()) return of_pattern(value.text());
    if (field.record != nullptr && value.is_record()) return of_record(value, *field.record);
    if (field.item.empty() || !(value.is_list() || value.is_record())) return value.hash();

    const Field& item = field.item.front();
    std::uint64_t hash = 0;
    for (const Value& each : value.items()) {
      if (item.record != nullptr && is_action_for_show(each, *item.record)) continue;
      hash = mix(hash, of_field(each, item));
    }
    for (const Member& member : value.members()) {
      hash += mix(hash_text(member.key), of_field(member.value, item));
    }
    return hash;
  }

  /// Types go by the order in which they are first mentioned, so renaming one changes nothing.
  std::uint64_t number_of_type(const std::string& name) {
    const auto [entry, is_new] = numbers_.emplace(name, types_.size());
    if (is_new) types_.push_back(name);
    return entry->second;
  }

  std::uint64_t of_pattern(const std::string& path) const {
    const auto asset = assets_.find(path);
    if (asset == assets_.end() || !asset->second.bytes) return 0;

    std::string text = portable_xml(*asset->second.bytes);
    std::erase(text, '\r');
    return hash_text(text);
  }

  const Level& level_;
  const Assets& assets_;
  int format_;
  std::vector<std::string> types_;
  std::map<std::string, std::size_t> numbers_;
  std::set<std::string> named_;  ///< The groups that triggers name.
};

}  // namespace

std::uint64_t play_hash(const Level& level, const Assets& assets) {
  return PlayHasher(level, assets).of_level();
}

}  // namespace kasuri
