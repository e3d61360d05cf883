#include <set>
#include <string>

#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/library.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

// That the samples of a format leave none of its keys out.

namespace kasuri::testing {

namespace {

/// Such as "weapon.button", "weapon.button: bomb" and "weapon.speed: a formula".
using KeyUses = std::set<std::string>;

std::string use_of(const Record& record, const Field& field, const std::string& how = {}) {
  return record.name + "." + field.key + (how.empty() ? "" : ": " + how);
}

Value sample_of(int format, const std::string& name) {
  const std::string path = source_path("tests/released/" + std::to_string(format) + "/" + name);
  return parse_json(read_file(path).value(), path).value().value;
}

/// The tables say which format brought a key, but only that format's schema what it could hold.
void add_possible_uses(const Record& record, int format, const Value& schema, KeyUses& uses) {
  const Value& defined = schema["$defs"].has(record.name) ? schema["$defs"][record.name] : schema;
  for (const Field& field : record.fields) {
    if (field.format > format || !uses.insert(use_of(record, field)).second) continue;

    const Value& then = defined["properties"][field.key];
    for (const Value& choice : then["enum"].items()) {
      uses.insert(use_of(record, field, choice.text()));
    }
    if (field.takes_formula && then["type"].is_list())
      uses.insert(use_of(record, field, "a formula"));

    const Field& leaf = field.item.empty() ? field : field.item.front();
    if (leaf.record != nullptr) add_possible_uses(*leaf.record, format, schema, uses);
  }
}

void add_uses(const Value& value, const Record& record, KeyUses& uses) {
  for (const Field& field : record.fields) {
    if (!value.has(field.key)) continue;

    const Value& held = value[field.key];
    uses.insert(use_of(record, field));
    if (held.is_text())
      uses.insert(use_of(record, field, field.takes_formula ? "a formula" : held.text()));
    if (field.record != nullptr) add_uses(held, *field.record, uses);
    if (field.item.empty() || field.item.front().record == nullptr) continue;

    for (const Value& item : held.items()) {
      add_uses(item, *field.item.front().record, uses);
    }
    for (const Member& member : held.members()) {
      add_uses(member.value, *field.item.front().record, uses);
    }
  }
}

}  // namespace

TEST_CASE("the samples of format 2 use every key and choice that came with it") {
  KeyUses wanted;
  add_possible_uses(level_record(), 2, sample_of(2, "schema.json"), wanted);
  add_possible_uses(library_record(), 2, sample_of(2, "library.schema.json"), wanted);
  add_possible_uses(pack_record(2), 2, sample_of(2, "pack.schema.json"), wanted);
  REQUIRE(wanted.count("weapon.button: special") + wanted.count("weapon.rank: a formula") == 2);

  KeyUses met;
  add_possible_uses(level_record(), 1, sample_of(1, "schema.json"), met);
  REQUIRE(met.count("swing.period") == 0);

  // Each of these levels is played by a replay of its name.
  const Value levels = sample_of(2, "hashes.json");
  for (const Member& level : levels.members()) {
    add_uses(sample_of(2, level.key), level_record(), met);
    CHECK(file_exists(source_path("tests/released/2/" + stem_of(level.key) + ".kreplay")));
  }
  add_uses(sample_of(2, "common.klib"), library_record(), met);
  add_uses(sample_of(2, "parts/base.klib"), library_record(), met);
  add_uses(sample_of(2, "all.kpack"), pack_record(2), met);

  for (const std::string& use : wanted) {
    INFO(use);
    CHECK(met.contains(use));
  }
}

}  // namespace kasuri::testing
