#include "shared/format/level_file.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json_read.hpp"
#include "shared/format/json_write.hpp"
#include "shared/format/level_writer.hpp"
#include "shared/format/library_file.hpp"
#include "shared/level/object_keys.hpp"
#include "shared/level/walk.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// A level from its document, whose objects are in `objects` already.
Result<Level> assemble(const Value& document, const ObjectList::Chunk& objects,
                       const Source& source) {
  if (auto kind = require_kind(document, DocumentKind::level, source); !kind) {
    return tl::unexpected(kind.error());
  }

  const Value* left = document.find("objects");
  if (left != nullptr && (!left->is_list() || !left->items().empty())) {
    return refusal(
        {R"(objects must be a list of entries such as {"id": "a", "type": "ship", "at": [0, 0]})",
         "wrong-form", Severity::error, Place() / "objects"},
        source);
  }
  return Level{document.without("objects"), ObjectList(objects)};
}

void append_object(std::string& out, const Object& object, const Record& record) {
  out += '{';
  if (is_malformed(object)) {
    append_members(out, to_value(object), &record, "");
  } else {
    out += "\"id\": ";
    append_quoted(out, object.id);
    out += ", \"type\": ";
    append_quoted(out, object.type);
    out += ", \"at\": [";
    append_number(out, object.at.x);
    out += ", ";
    append_number(out, object.at.y);
    out += ']';
    append_members(out, object.overrides, &record, ", ");
  }
  out += '}';
}

}  // namespace

Level with_forward_slashes(const Level& level) {
  return with_references(with_references(level, FieldKind::file, forward_slashed),
                         FieldKind::source, forward_slashed);
}

Result<LevelFile> parse_level(std::string bytes, const std::string& file) {
  return parse_own_level(std::move(bytes), file).map([&](LevelFile&& own) {
    return with_libraries(std::move(own), folder_of(file));
  });
}

Result<LevelFile> parse_own_level(std::string bytes, const std::string& file) {
  ObjectList::Chunk objects;
  auto json = parse_json(std::move(bytes), file, &objects);
  if (!json) return tl::unexpected(json.error());

  auto level = assemble(json->value, objects, json->source);
  if (!level) return tl::unexpected(level.error());

  if (json->source.text->find('\\') != std::string::npos) level = with_forward_slashes(*level);
  return LevelFile{std::move(*level), std::move(json->source), std::move(json->problems)};
}

Result<LevelFile> load_level(const std::string& path) {
  auto bytes = read_file(path);
  if (!bytes) return tl::unexpected(bytes.error());
  return parse_level(std::move(*bytes), path);
}

void locate(std::vector<Problem>& problems, const LevelFile& file) {
  std::vector<std::vector<Problem>> by_file(1 + file.libraries.size());
  for (Problem& problem : problems) {
    Origin origin = origin_of(file.level, problem.place);
    if (!problem.file.empty() || origin.library >= file.libraries.size()) {
      origin = {std::nullopt, problem.place};
    }

    // A row or a trigger has another number in its own file.
    if (origin.place != problem.place) {
      const auto entry = [](const Place& place) {
        return Place{{place.steps[0], place.steps[1]}}.text();
      };
      const std::string joined = entry(problem.place);
      const std::size_t at = problem.message.find(joined);
      if (at != std::string::npos) problem.message.replace(at, joined.size(), entry(origin.place));
      problem.place = origin.place;
    }
    by_file[origin.library ? *origin.library + 1 : 0].push_back(std::move(problem));
  }

  problems.clear();
  for (std::size_t i = 0; i < by_file.size(); ++i) {
    locate(by_file[i], i == 0 ? file.source : file.libraries[i - 1]);
    std::move(by_file[i].begin(), by_file[i].end(), std::back_inserter(problems));
  }
}

Result<Level> to_level(const Value& document, const std::string& file) {
  ObjectList::Chunk objects;
  for (const Value& item : document["objects"].items()) {
    if (!item.is_record()) return assemble(document, {}, {file});
    objects.push_back(std::make_shared<const Object>(to_object(item)));
  }

  const bool listed = document["objects"].is_list();
  return assemble(listed ? document.with("objects", Value::list()) : document, objects, {file})
      .map(with_forward_slashes);
}

Value to_value(const Level& level) {
  std::vector<Value> objects;
  objects.reserve(level.objects.size());
  for (const Object& object : level.objects) {
    objects.push_back(to_value(object));
  }
  return flattened(level).root.with("objects", Value::list(std::move(objects)));
}

LevelWriter::LevelWriter(const Level& level) : level_(level), next_(level.objects.begin()) {
  out_.reserve(4096 + 112 * level.objects.size());
  const Value root = own_level(level).root;
  append_document_members(out_, root, &in_format(level_record(), format_of(level)));
  out_ += root.members().empty() ? "\n  \"objects\": [" : ",\n  \"objects\": [";
}

bool LevelWriter::step() {
  constexpr int objects_in_a_step = 1000;

  const Record& record = in_format(object_record(), format_of(level_));
  const auto end = level_.objects.end();
  for (int count = 0; count < objects_in_a_step && next_ != end; ++count, ++next_) {
    out_ += std::exchange(separator_, ",\n    ");
    append_object(out_, *next_, record);
  }
  return next_ == end;
}

std::string LevelWriter::finish() {
  while (!step()) {
  }
  out_ += level_.objects.empty() ? "]\n}\n" : "\n  ]\n}\n";
  return std::move(out_);
}

std::string write_level(const Level& level) {
  return LevelWriter(level).finish();
}

}  // namespace kasuri
