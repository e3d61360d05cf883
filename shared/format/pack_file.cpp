#include "shared/format/pack_file.hpp"

#include "shared/format/document_kind.hpp"
#include "shared/format/field_check.hpp"
#include "shared/format/files.hpp"
#include "shared/level/field_builder.hpp"

namespace kasuri {

namespace {

const Record& pack_record() {
  using table::field;
  using table::loose_field;
  static const Record record{
      "pack",
      {
          loose_field<int>("format", "The version of the file's syntax.")
              .range(1, pack_format)
              .required(),
          loose_field<std::string>("kind", "Always \"pack\"."),
          field<&Pack::title>("title", "Shown on the title screen."),
          field<&Pack::author>("author", "Who made it."),
          loose_field<Value>("meta", "Your own data."),
          field<&Pack::lives>("lives", "How many the player starts with.").range(1, 1e6),
          field<&Pack::levels>("levels", "In order of play.")
              .file(FileKind::level)
              .range(0, most_pack_levels)
              .required(),
      }};
  return record;
}

}  // namespace

const std::vector<std::string>& PackFile::levels_to_read() const {
  static const std::vector<std::string> none;
  return pack.levels.size() > most_pack_levels ? none : pack.levels;
}

Result<PackFile> parse_pack(std::string bytes, const std::string& file) {
  auto json = parse_json(std::move(bytes), file);
  if (!json) return tl::unexpected(json.error());
  if (auto kind = require_kind(json->value, DocumentKind::pack, json->source); !kind) {
    return tl::unexpected(kind.error());
  }

  PackFile loaded{{}, json->source, json->problems};
  table::read_record(json->value, pack_record(), &loaded.pack);

  // The table stops at its limit, but a pack that is too long must not lose levels when it is
  // saved.
  loaded.pack.levels.clear();
  for (const Value& path : json->value["levels"].items()) {
    loaded.pack.levels.push_back(forward_slashed(path.text()));
  }

  Value rest = json->value;
  for (const char* key : {"format", "kind", "title", "author", "lives", "levels"}) {
    rest = rest.without(key);
  }
  if (!rest.members().empty()) loaded.pack.rest = rest;

  FieldCheck check({}, {});
  check.check_record(json->value, pack_record());
  for (Problem& problem : check.finish()) {
    loaded.problems.push_back(std::move(problem));
  }
  if (json->value["levels"].is_list() && loaded.pack.levels.empty()) {
    loaded.problems.push_back({"levels is empty, but a pack needs at least one level", "empty",
                               Severity::error, Place() / "levels"});
  }
  locate(loaded.problems, loaded.source);
  return loaded;
}

Result<PackFile> load_pack(const std::string& path) {
  auto bytes = read_file(path);
  if (!bytes) return tl::unexpected(bytes.error());
  return parse_pack(std::move(*bytes), path);
}

std::string write_pack(const Pack& pack) {
  Value document = pack.rest.with("format", pack_format).with("kind", "pack");
  if (!pack.title.empty()) document = document.with("title", pack.title);
  if (!pack.author.empty()) document = document.with("author", pack.author);
  if (pack.lives) document = document.with("lives", *pack.lives);

  const std::vector<Value> levels(pack.levels.begin(), pack.levels.end());
  return json_document(document.with("levels", Value::list(levels)), &pack_record());
}

Result<DocumentKind> kind_of_file(const std::string& path) {
  auto bytes = read_file(path);
  if (!bytes) return tl::unexpected(bytes.error());

  // Packs and replays say what they are. This spares a large level from being parsed twice.
  const bool large = bytes->size() > (1U << 20U);
  const bool plain = !bytes->empty() && bytes->front() == '{';
  if (large && plain && bytes->find("\"kind\"") == std::string::npos &&
      bytes->find("\"collisions\"") != std::string::npos &&
      bytes->find("\"tiledversion\"") == std::string::npos) {
    return DocumentKind::level;
  }

  const auto json = parse_json(std::move(*bytes), path);
  if (!json) return tl::unexpected(json.error());
  return kind_of(json->value);
}

}  // namespace kasuri
