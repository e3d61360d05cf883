#include "editor/exchange/hitboxes/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "editor/exchange/hitboxes/type_entry.hpp"
#include "shared/format/json.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

template <class Number>
Value number_or_null(const std::optional<Number>& number) {
  return number ? Value(*number) : Value();
}

Value collisions_entry(const Stage& stage) {
  std::vector<Value> rows;
  rows.reserve(stage.rules.size());
  for (const Rule& rule : stage.rules) {
    const Row& row = rule.row;
    rows.push_back(Value::record({{"who", row.who},
                                  {"hits", Value::list({row.hits.begin(), row.hits.end()})},
                                  {"effect", choice_name(row.effect)},
                                  {"detect", choice_name(row.detect)},
                                  {"take", choice_name(row.take)},
                                  {"once", rule.once},
                                  {"score", number_or_null(row.score)}}));
  }
  return Value::list(std::move(rows));
}

/// Gathers a type with its phases and variants, and counts the values of all that it has made.
class TypeForms {
 public:
  TypeForms(const Stage& stage, const PicturePaths& paths) : stage_(stage), entries_(stage, paths) {
    for (const Placement& placement : stage.placements) {
      const Kind& kind = stage.kinds[placement.kind];
      if (placement.member == 0 && kind.object != no_index) {
        overriders_[kind.type][placement.kind].push_back(placement.object);
      }
    }
  }

  bool is_too_large() const { return values_ > most_exported_values; }

  /// By its place among the stage's kinds. It is of no use once the export is too large.
  Value type_entry(std::uint32_t type) {
    const Value own = course_of(type);
    if (is_too_large()) return {};
    const Value entry = with_pictures(type, own);

    // Objects whose overrides differ, but come to the same hitboxes, share a variant.
    std::map<std::uint64_t, std::size_t> variant_of_course;
    std::vector<Value> variants;
    std::vector<std::vector<Value>> ids;
    for (const auto& [kind, objects] : overriders_[stage_.kinds[type].type]) {
      const Value course = course_of(kind);
      if (is_too_large()) return {};
      if (course == own) continue;

      const auto [known, is_new] = variant_of_course.try_emplace(course.hash(), variants.size());
      if (is_new) {
        variants.push_back(with_pictures(kind, course));
        ids.emplace_back();
      }
      for (const std::uint32_t object : objects) {
        ids[known->second].emplace_back(stage_.level.objects[object].id);
      }
    }
    for (std::size_t i = 0; i < variants.size(); ++i) {
      variants[i] = variants[i].with("objects", counted(Value::list(std::move(ids[i]))));
    }
    return entry.with("variants", Value::list(std::move(variants)));
  }

 private:
  Value counted(Value value) {
    values_ += count_values(value, most_exported_values);
    return value;
  }

  /// The hitboxes and clips of a kind, and then of each of its phases if any has others.
  Value course_of(std::uint32_t first) {
    std::vector<Value> course;
    std::size_t values = values_;
    for (std::uint32_t kind = first; kind != no_index; kind = stage_.kinds[kind].next_phase) {
      course.push_back(entries_.hitboxes_and_clips(stage_.kinds[kind].parts));
      values += count_values(course.back(), most_exported_values);
      if (values > most_exported_values) {
        values_ = values;
        return {};
      }
    }
    if (std::equal(course.begin() + 1, course.end(), course.begin())) course.resize(1);
    return Value::list(std::move(course));
  }

  Value with_pictures(std::uint32_t first, const Value& course) {
    const Parts& parts = stage_.kinds[first].parts;
    std::vector<Value> phases;
    std::uint32_t kind = first;
    for (std::size_t i = 1; i < course.items().size(); ++i) {
      kind = stage_.kinds[kind].next_phase;
      const Phase& phase = parts.phases[i - 1];
      phases.push_back(course.item(i)
                           .with("picture", entries_.picture(stage_.kinds[kind].parts))
                           .with("health", number_or_null(phase.health))
                           .with("after", number_or_null(phase.after)));
    }
    return counted(course.item(0)
                       .with("picture", entries_.picture(parts))
                       .with("phases", Value::list(std::move(phases))));
  }

  const Stage& stage_;
  TypeEntries entries_;

  /// The objects that have overrides, by type and then by kind.
  std::map<std::string, std::map<std::uint32_t, std::vector<std::uint32_t>>> overriders_;
  std::size_t values_ = 0;
};

tl::unexpected<Problem> too_large_with(const std::string& type) {
  return failure("too-large", "",
                 fmt::format("the export is too large: with the frames, phases and variants of {}, "
                             "it has more than {} values",
                             in_quotes(type), most_exported_values));
}

Value document_of(const Stage& stage, const Value& types) {
  std::vector<Value> categories;
  categories.reserve(stage.categories.size());
  for (const Category& category : stage.categories) {
    categories.emplace_back(category.name);
  }
  return Value::record({{"format", 1},
                        {"kind", "hitboxes"},
                        {"name", stage.settings.name},
                        {"ticks_per_second", 60},
                        {"categories", Value::list(std::move(categories))},
                        {"collisions", collisions_entry(stage)},
                        {"types", types}});
}

void append_hitbox_json(std::string& out, const Value& value, std::size_t indent) {
  if (indent > 0 && is_one_line(value)) {
    out += json_line(value);
    return;
  }

  const char* separator = "\n";
  const auto begin_line = [&] {
    out.append(std::exchange(separator, ",\n")).append(indent + 2, ' ');
  };
  out += value.is_list() ? '[' : '{';
  for (const Value& item : value.items()) {
    begin_line();
    append_hitbox_json(out, item, indent + 2);
  }
  for (const Member& member : value.members()) {
    begin_line();
    append_quoted(out, member.key);
    out += ": ";
    append_hitbox_json(out, member.value, indent + 2);
  }
  out.append("\n").append(indent, ' ') += value.is_list() ? ']' : '}';
}

}  // namespace

Task<Result<Value>> hitbox_document(const Stage& stage, PicturePaths paths) {
  // A stage's first kinds are the level's types.
  TypeForms forms(stage, paths);
  const std::vector<std::string> names = type_names(stage.level);
  std::vector<Member> types;
  for (const std::string& name : names) {
    types.push_back({name, forms.type_entry(static_cast<std::uint32_t>(types.size()))});
    if (forms.is_too_large()) co_return too_large_with(name);
    co_yield {types.size(), names.size()};
  }
  co_return document_of(stage, Value::record(std::move(types)));
}

std::string hitbox_json(const Value& document) {
  std::string out;
  append_hitbox_json(out, document, 0);
  return out + "\n";
}

std::size_t count_values(const Value& value, std::size_t enough) {
  std::size_t count = 1;
  for (const Value& item : value.items()) {
    if (count <= enough) count += count_values(item, enough - count);
  }
  for (const Member& member : value.members()) {
    if (count <= enough) count += count_values(member.value, enough - count);
  }
  return count;
}

bool is_one_line(const Value& value) {
  // The items of a list in the document are all alike.
  const auto has_records = [](const Member& member) {
    return member.value.is_record() || member.value.item(0).is_record();
  };
  return !value.item(0).is_record() &&
         std::none_of(value.members().begin(), value.members().end(), has_records);
}

}  // namespace kasuri
