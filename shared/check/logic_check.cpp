#include "shared/check/logic_check.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "shared/level/logic.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

void check_counter(const Member& counter, FieldCheck& check) {
  const Trail::Step all(check.trail(), "counters");
  const Trail::Step one(check.trail(), counter.key);
  if (const auto trouble = counter_name_trouble(counter.key)) {
    check.report(Severity::error, "bad-name", " cannot have that name, since " + *trouble);
  }

  const double least = counter.value["min"].number(-largest_formula_value);
  const double most = counter.value["max"].number(largest_formula_value);
  if (least > most) {
    check.report(Severity::error, "conflict",
                 fmt::format(" has a min of {}, which is above its max of {}", number_text(least),
                             number_text(most)));
  }
}

/// Types with no children left are struck out until none can be. The rest never stop having some.
void check_ancestry(const Level& level, FieldCheck& check) {
  const auto types = level.root["types"].members();
  std::unordered_map<std::string_view, std::size_t> children_left;
  std::unordered_multimap<std::string_view, std::string_view> parents;
  for (const Member& type : types) {
    children_left[type.key] = 0;
  }

  std::vector<std::string_view> struck;
  for (const Member& type : types) {
    for (const Value& child : type.value["children"].items()) {
      if (children_left.count(child["type"].text()) == 0) continue;
      parents.emplace(child["type"].text(), type.key);
      ++children_left[type.key];
    }
    if (children_left[type.key] == 0) struck.emplace_back(type.key);
  }
  for (std::size_t i = 0; i < struck.size(); ++i) {
    for (auto [parent, end] = parents.equal_range(struck[i]); parent != end; ++parent) {
      if (--children_left[parent->second] == 0) struck.push_back(parent->second);
    }
  }

  for (const Member& type : types) {
    if (children_left[type.key] == 0) continue;

    const Trail::Step all(check.trail(), "types");
    const Trail::Step one(check.trail(), type.key);
    const Trail::Step key(check.trail(), "children");
    check.report(Severity::error, "endless-children",
                 " never end, since a type among them has itself for a child or a grandchild; "
                 "\"links\" makes a chain");
  }
}

}  // namespace

void check_logic(const Level& level, FieldCheck& check) {
  for (const Member& counter : level.root["counters"].members()) {
    check_counter(counter, check);
  }
  check_ancestry(level, check);
}

}  // namespace kasuri
