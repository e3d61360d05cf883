#include <fmt/core.h>

#include <cstdlib>

#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/library.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {

namespace {

std::string range_words(const Field& field) {
  const bool has_least = field.min > -limits::coordinate;
  const bool has_most = field.max < limits::coordinate;
  const std::string least = number_text(field.min);
  std::string words;
  if (has_least && has_most) {
    words = (field.above_min ? ", above " + least + ", up to " : ", " + least + " to ") +
            number_text(field.max);
  } else if (has_least) {
    words = (field.above_min ? ", above " : ", from ") + least;
  }
  return field.unit.empty() ? words : words + " (" + field.unit + ")";
}

std::string form_words(const Field& field, std::vector<const Record*>& records) {
  std::string words;
  for (const std::string& choice : field.choices) {
    words += (words.empty() ? "`" : ", `") + choice + "`";
  }
  if (field.record != nullptr) {
    if (std::count(records.begin(), records.end(), field.record) == 0)
      records.push_back(field.record);
    return fmt::format("{0}[{1}](#{1})", words.empty() ? "" : words + " or ", field.record->name);
  }

  switch (field.kind) {
    case FieldKind::number:
      return "number" + range_words(field);
    case FieldKind::integer:
      return "whole number" + range_words(field);
    case FieldKind::numbers:
      return fmt::format("{} numbers{}", field.length, range_words(field));
    case FieldKind::flag:
      return "`true` or `false`";
    case FieldKind::text:
      return "text";
    case FieldKind::color:
      return "`#rrggbb` or `#rrggbbaa`";
    case FieldKind::type:
      return "type name";
    case FieldKind::category:
      return "category name";
    case FieldKind::counter:
      return "counter name";
    case FieldKind::formula:
      return "number or formula";
    case FieldKind::file:
    case FieldKind::source:
      return "path";
    case FieldKind::list:
      return "list of " + form_words(field.item.front(), records);
    case FieldKind::map:
      return "names to " + form_words(field.item.front(), records);
    case FieldKind::free:
      return "any JSON";
    default:
      return words;
  }
}

std::string default_words(const Field& field) {
  if (field.required) return "required";

  const std::string text = field.fallback ? json_line(*field.fallback) : "";
  return text.empty() || text == "\"\"" || text == "[]" || text == "{}" ? "" : "`" + text + "`";
}

std::string reference_page() {
  std::string page =
      "# Every key of a level and a pack\n\n"
      "[level-format.md](level-format.md) says how a file is put together. This page is made from "
      "the\n"
      "table of fields: `KASURI_WRITE_DOCS=1 scripts/test shared` writes it again. A number with "
      "no\n"
      "range here can go to a million or more; `kasuri schema` has the exact bounds.\n";

  std::vector<const Record*> records{&level_record(), &object_record(), &type_record()};
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = *records[i];
    page += "\n## " + record.name + "\n\n";

    if (record.name == "weapon")
      page += "From rules 2 on, each single number can be a formula.\n\n";

    std::string rows;
    std::string left_out;
    for (const Field& field : record.fields) {
      if (record.overrides && type_record().find(field.key) != nullptr) continue;
      const std::string needs =
          field.rules > 1 ? fmt::format(" Needs format {} and rules {}.", field.format, field.rules)
          : field.format > 1 ? fmt::format(" Needs format {}.", field.format)
                             : "";
      rows += fmt::format("| `{}` | {} | {} | {}{} |\n", field.key, form_words(field, records),
                          default_words(field), field.help, needs);
    }
    for (const Field& field : type_record().fields) {
      if (record.find(field.key) == nullptr)
        left_out += (left_out.empty() ? " but `" : ", `") + field.key + "`";
    }

    if (record.overrides)
      page += "Any key of a [type](#type)" + left_out + (rows.empty() ? ".\n" : ", and:\n\n");
    if (!rows.empty()) page += "| Key | Value | Default | Meaning |\n|---|---|---|---|\n" + rows;

    // A pack's records follow all of a level's.
    const Record* pack = &pack_record(pack_format);
    if (i + 1 == records.size() && std::count(records.begin(), records.end(), pack) == 0) {
      records.push_back(pack);
    }
  }

  page += "\n## library\n\nThe keys of a [library](level-format.md#a-library) are";
  for (const Field& field : library_record().fields) {
    page +=
        fmt::format("{} `{}`", &field == &library_record().fields.front() ? "" : ",", field.key);
  }
  return page + ".\n`kind` is `\"library\"`, and the others are as in a [level](#level).\n";
}

}  // namespace

TEST_CASE("the reference page is what the table of fields says") {
  const std::string path = testing::source_path("docs/keys.md");
  if (std::getenv("KASURI_WRITE_DOCS") != nullptr) REQUIRE(save_file(path, reference_page()));

  const bool is_current = read_file(path).value_or("") == reference_page();
  INFO("KASURI_WRITE_DOCS=1 scripts/test shared writes it again");
  CHECK(is_current);
}

}  // namespace kasuri
