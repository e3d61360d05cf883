#include "editor/exchange/tiled/file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "editor/exchange/import/unpack.hpp"
#include "editor/exchange/tiled/tmx.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

/// Within any other key, such as one of a later Tiled, "x" or "id" may mean anything.
bool holds_tiled_records(std::string_view key) {
  static const std::set<std::string_view> keys{"animation",   "chunks",  "layers",  "object",
                                               "objectgroup", "objects", "polygon", "polyline",
                                               "tileoffset",  "tiles",   "tileset", "tilesets"};
  return keys.contains(key);
}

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
    std::optional<Problem> problem;
    if (!holds_number(member.key)) {
      if (holds_tiled_records(member.key)) problem = bad_tiled_number(member.value);
    } else if (member.value.is_text()) {
      problem = Problem{not_a_number(member.key, member.value.text()) + ", without quotes"};
    } else if (!member.value.is_number() || std::abs(member.value.number()) > largest_number) {
      problem = Problem{fmt::format("{} must be a number of at most ten digits", member.key)};
    }
    if (problem) {
      problem->place = Place() / member.key / problem->place;
      return problem;
    }
  }
  return std::nullopt;
}

Result<JsonFile> parse_tiled_json(std::string bytes, const std::string& file) {
  if (static_cast<std::size_t>(std::count(bytes.begin(), bytes.end(), ',')) > limits::tiled_cells) {
    return failure("limit", file, fmt::format("has more than {} values", limits::tiled_cells));
  }

  auto json = parse_json(std::move(bytes), file);
  if (!json) return json;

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
  Value& value = json->value;
  if (!value.has("type") && value.has("tilewidth"))
    value = value.with("type", value.has("layers") ? "map" : "tileset");
  return json;
}

Result<JsonFile> parse_tiled_xml(std::string bytes, const std::string& file) {
  return parse_xml(std::move(bytes), file)
      .and_then([&](const XmlElement& root) { return value_of_tmx(root, file); })
      .map([&](Value value) { return JsonFile{std::move(value), {file}}; });
}

Result<void> check_tiled_kind(const std::string& found, std::string_view kind,
                              const std::string& file) {
  if (found == kind || (kind == "project" && (found.empty() || found == "objecttypes"))) return {};
  if (found == "map" || found == "tileset" || found == "template") {
    return failure("wrong-kind", file,
                   fmt::format("is a Tiled {}, where a {} is needed", found, kind));
  }
  const std::string said = found.empty() ? "" : ": it says it is " + in_quotes(found);
  return failure(
      "wrong-kind", file,
      fmt::format("is not a Tiled {}{}{}", kind, said, suggestion(found, {std::string(kind)})));
}

}  // namespace

Result<std::string> MapFiles::read(const std::string& path) {
  if (bytes_ > limits::unpacked_bytes) {
    return failure("limit", path,
                   fmt::format("takes the map's files past {} MiB", limits::unpacked_bytes >> 20U));
  }

  const bool only_packed = !file_exists(path) && file_exists(path + ".gz");
  auto bytes = read_file(only_packed ? path + ".gz" : path).and_then([&](std::string packed) {
    return without_gzip(std::move(packed), path);
  });
  if (bytes) bytes_ += bytes->size();
  if (!bytes && !only_packed) bytes.error().message += suggested_file(path);
  return bytes;
}

bool MapFiles::is_missing(const std::string& path) {
  return !file_exists(path) && !file_exists(path + ".gz");
}

Result<Element> MapFiles::parse(std::string bytes, const std::string& path, std::string_view kind) {
  // In UTF-16 too, the first byte that is neither a mark, a space nor zero tells the two apart.
  using namespace std::string_view_literals;
  const std::size_t first = bytes.find_first_not_of(" \t\r\n\0\xef\xbb\xbf\xff\xfe"sv);
  const bool is_json =
      first != std::string::npos && "{[/"sv.find(bytes[first]) != std::string::npos;

  auto file =
      is_json ? parse_tiled_json(std::move(bytes), path) : parse_tiled_xml(std::move(bytes), path);
  if (!file) return tl::make_unexpected(file.error());
  if (const auto suits = check_tiled_kind(file->value["type"].text(), kind, path); !suits)
    return tl::make_unexpected(suits.error());

  documents_.push_back(
      std::make_unique<Document>(std::move(file->value), kind, std::move(file->source)));
  const Element root = documents_.back()->root();
  root.skip({"type", "version", "tiledversion", "editorsettings", "$schema"});
  return root;
}

Result<Element> MapFiles::open(const std::string& path, std::string_view kind) {
  return read(path).and_then(
      [&](std::string bytes) { return parse(std::move(bytes), path, kind); });
}

void MapFiles::note_unused(ImportNotes& notes) const {
  for (const auto& document : documents_) {
    document->note_unused(notes);
  }
}

}  // namespace kasuri::tiled
