#include "shared/check/validate.hpp"

#include <fmt/core.h>

#include <bit>

#include "shared/check/clip_check.hpp"
#include "shared/check/expansion.hpp"
#include "shared/check/logic_check.hpp"
#include "shared/format/field_check.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/level/library.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/object_keys.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// The first object to have each id. Open addressing, since a node for each of 100,000 objects
/// would cost more than the rest of the check.
class FirstUses {
 public:
  explicit FirstUses(const ObjectList& objects)
      : objects_(objects), slots_(std::bit_ceil(objects.size() + objects.size() / 4 + 1)) {}

  /// The index of an earlier object with this one's id.
  std::optional<std::size_t> add(const Object& object, std::size_t index) {
    Use& use = use_of(object.id);
    if (use.number != 0) return use.number - 1;
    use.number = static_cast<std::uint32_t>(index + 1);
    return std::nullopt;
  }

  const Object* find(std::string_view id) {
    const Use& use = use_of(id);
    return use.number != 0 ? &objects_[use.number - 1] : nullptr;
  }

 private:
  struct Use {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;  ///< Its index plus 1; 0 for a free slot.
  };

  Use& use_of(std::string_view id) {
    const std::uint64_t hash = hash_text(id);
    const auto low = static_cast<std::uint32_t>(hash);
    for (auto at = static_cast<std::size_t>(hash >> 32U);; ++at) {
      Use& use = slots_[at & (slots_.size() - 1)];
      if (use.number == 0) use.hash = low;
      if (use.hash == low && (use.number == 0 || objects_[use.number - 1].id == id)) return use;
    }
  }

  const ObjectList& objects_;
  std::vector<Use> slots_;
};

/// Whether its own three keys are right, so that only its overrides need a closer look.
bool is_sound(const Object& object, const Names& types) {
  return !object.id.empty() && types.has(object.type) && !is_malformed(object) &&
         std::abs(object.at.x) <= limits::coordinate && std::abs(object.at.y) <= limits::coordinate;
}

Fix new_id(const Object& object, std::size_t index) {
  const std::string id = id_from(mix(hash_text(object.id), index));
  return {"Give it a new id", {{Place() / "objects" / index / "id", Value(id)}}};
}

/// Whether play gives this id to something else: to a member of a wave, or to what is spawned.
bool is_given_in_play(const Level& level, std::string_view id, FirstUses& first_uses) {
  if (id.size() == 13 && id[0] == '~' && id.find_first_not_of("0123456789abcdef", 1) == id.npos)
    return true;

  const std::size_t mark = id.rfind('#');
  const Object* leader = mark == id.npos ? nullptr : first_uses.find(id.substr(0, mark));
  if (leader == nullptr) return false;

  const Value* own = leader->overrides.find("wave");
  const double member = parse_decimal(id.substr(mark + 1)).value_or(0);
  return member >= 2 && id.substr(mark + 1) == number_text(std::floor(member)) &&
         member <= static_cast<double>(members_of_wave(
                       own != nullptr ? *own : level.root["types"][leader->type]["wave"]));
}

void check_objects(const Level& level, const Names& types, FieldCheck& check) {
  const Trail::Step objects(check.trail(), "objects");
  const Record& record = in_format(object_record(), format_of(level));
  FirstUses first_uses(level.objects);
  std::vector<std::size_t> marked;

  std::size_t index = 0;
  for (const Object& object : level.objects) {
    const Trail::Step step(check.trail(), index);
    if (is_sound(object, types)) {
      check.check_members(object.overrides, record);
    } else {
      check.check_record(to_value(object), record);
    }

    const auto first = object.id.empty() ? std::nullopt : first_uses.add(object, index);
    if (first) {
      const Trail::Step id(check.trail(), "id");
      check.report(
          Severity::error, "duplicate-id",
          fmt::format(" is {}, a duplicate of the id of objects[{}]", in_quotes(object.id), *first),
          new_id(object, index));
    }
    if (object.id.find_first_of("#~") != std::string::npos) marked.push_back(index);
    ++index;
  }

  for (const std::size_t at : marked) {
    if (!is_given_in_play(level, level.objects[at].id, first_uses)) continue;
    const Trail::Step step(check.trail(), at);
    const Trail::Step id(check.trail(), "id");
    check.report(
        Severity::error, "duplicate-id",
        fmt::format(" is {}, which in play is the id of a member of a wave or of something spawned",
                    in_quotes(level.objects[at].id)));
  }
}

}  // namespace

std::vector<Problem> validate(const Level& level, const PlaceWords& words) {
  // Without a library, all that names its types would be reported too, and hide the cause.
  std::vector<Problem> of_libraries = library_problems(level);
  if (has_errors(of_libraries)) return of_libraries;

  if (const std::size_t count = level.root["types"].members().size(); count > limits::types) {
    return {{fmt::format("types has {} entries, but the limit is {}", count, limits::types),
             "limit", Severity::error, Place() / "types"}};
  }

  const Names types(type_names(level));
  const Names categories(category_names(level));
  FieldCheck check(types, categories, words);

  check.mind_versions(level);
  check.check_record(level.root, in_format(level_record(), format_of(level)));
  check_objects(level, types, check);
  if (format_of(level) >= 2) {
    check_clip_names(level, check);
    check_logic(level, check);
  }

  if (categories.list().size() > limits::categories) {
    check.report(Severity::error, "limit",
                 fmt::format(" has {} categories, but the limit is {}", categories.list().size(),
                             limits::categories));
  }
  if (const std::size_t count = objects_with_waves(level); count > limits::objects) {
    const Trail::Step step(check.trail(), "objects");
    check.report(
        Severity::error, "limit",
        fmt::format(" come to {} with their waves, but the limit is {}", count, limits::objects));
  }
  if (expands_too_far(level)) {
    const Trail::Step step(check.trail(), "types");
    check.report(
        Severity::error, "limit",
        fmt::format(" come to more than the limit of {} values, with a copy for each phase "
                    "and for each different set of overrides",
                    limits::expanded_values));
  }

  std::vector<Problem> problems = check.finish();
  for (Problem& problem : problems) {
    const auto& steps = problem.place.steps;
    if (steps.size() == 3 && steps[0].key == "objects" && steps[2].key == "id") {
      problem.fix = new_id(level.objects[*steps[1].index], *steps[1].index);
    }
  }
  problems.insert(problems.end(), of_libraries.begin(), of_libraries.end());
  return problems;
}

}  // namespace kasuri
