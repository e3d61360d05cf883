#include "shared/format/document_kind.hpp"

#include <fmt/core.h>

#include "shared/format/files.hpp"
#include "shared/level/library.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

const char* noun_of(DocumentKind kind) {
  switch (kind) {
    case DocumentKind::level:
      return "a level";
    case DocumentKind::library:
      return "a library";
    case DocumentKind::runs:
      return "a player's runs";
    case DocumentKind::pack:
      return "a pack";
    case DocumentKind::replay:
      return "a replay";
    case DocumentKind::tiled:
      return "a Tiled map; import it with `kasuri import`";
    case DocumentKind::unknown:
      break;
  }
  return "some other kind of JSON file";
}

int newest_format(DocumentKind kind) {
  if (kind == DocumentKind::pack) return pack_format;
  if (kind == DocumentKind::runs) return runs_format;
  return kind == DocumentKind::replay ? replay_format : level_format;
}

}  // namespace

Result<void> require_kind(const Value& document, DocumentKind kind, const Source& source) {
  const int newest = newest_format(kind);
  const DocumentKind found = kind_of(document);
  const double format = document["format"].number();

  // A newer format may have none of the keys that tell the kinds apart.
  if (format > newest && (found == kind || found == DocumentKind::unknown)) {
    return refusal({fmt::format("format is {}, which is newer than the {} that this Kasuri "
                                "reads; open it with a newer Kasuri",
                                number_text(format), newest),
                    "newer-format", Severity::error, Place() / "format"},
                   source);
  }
  if (found == DocumentKind::unknown && document["kind"].is_text()) {
    const std::string& said = document["kind"].text();
    return refusal({fmt::format("this is not {}: its kind is {}{}", noun_of(kind), in_quotes(said),
                                suggestion(said, {"library", "pack", "replay", "runs"})),
                    "wrong-kind", Severity::error, Place() / "kind"},
                   source);
  }
  const bool has_rules = kind == DocumentKind::level || kind == DocumentKind::library;
  const double rules = document["rules"].number();
  if (found == kind && has_rules && rules > level_rules) {
    return refusal({fmt::format("rules is {}, which is newer than the {} that this Kasuri plays "
                                "by; open it with a newer Kasuri",
                                number_text(rules), level_rules),
                    "newer-format", Severity::error, Place() / "rules"},
                   source);
  }

  // Without its kind, a library looks like a level that has no field.
  if (has_rules && found == DocumentKind::level && !document.has("field") &&
      (kind == DocumentKind::library || extension_of(source.file) == library_extension)) {
    return refusal({R"(a library must have "kind": "library")", "wrong-kind", Severity::error,
                    Place() / "kind"},
                   source);
  }
  if (found == kind) return {};
  return refusal(
      {fmt::format("this is not {}, but {}", noun_of(kind), noun_of(found)), "wrong-kind"}, source);
}

Result<void> check_replacing(const std::string& path, DocumentKind writing, Replacing replacing) {
  const auto json = read_file(path).and_then(
      [&](std::string bytes) { return parse_json(std::move(bytes), path); });
  if (!json) return {};

  const DocumentKind found = kind_of(json->value);
  if (json->value["format"].number() > newest_format(found) ||
      json->value["rules"].number() > level_rules) {
    return failure(
        "newer-format", path,
        "this file is from a newer Kasuri, and is never overwritten; save under another name");
  }
  if (found == DocumentKind::unknown || found == DocumentKind::tiled) return {};
  if (found == writing) {
    if (!json->source.had_comments || replacing != Replacing::safely) return {};
    return failure(std::string(comments_code), path, "this file has comments, which would be lost");
  }
  return failure(
      "wrong-kind", path,
      fmt::format(
          "this file is {}, and is not replaced by a file of another kind; save under another name",
          noun_of(found)));
}

}  // namespace kasuri
