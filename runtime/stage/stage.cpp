#include "runtime/stage/stage.hpp"

#include <fmt/core.h>

#include "shared/geometry/hash.hpp"
#include "shared/level/fields.hpp"

namespace kasuri {

Key key_of(std::string_view id, std::uint32_t member) {
  return member == 0 ? hash_text(id) : mix(hash_text(id), member);
}

Key key_of_child(Key parent, std::uint32_t number) {
  return mix(mix(parent, hash_text("/")), number);
}

void Gun::work_out(Weapon& numbers, FormulaInputs& inputs) const {
  for (const auto& [field, formula] : formulas) {
    // A whole number drops its fraction, but is not made one less by rounding.
    const double allowance = field->kind == FieldKind::integer ? formula_rounding : 0;
    field->assign(&numbers, evaluate(formula, inputs) + allowance, *field);
  }
}

void Resets::add(const Value& keys) {
  velocity |= keys.has("velocity");
  path |= keys.has("path");
  homing |= keys.has("homing");
  lifetime |= keys.has("lifetime");
  clips |= keys.has("clips") || keys.has("clip_for");
  health |= keys.has("health");
  weapons |= keys.has("weapons");
  rotation |= keys.has("rotation");
}

std::uint32_t Stage::find_counter(std::string_view name) const {
  const auto found = std::find(counter_names.begin(), counter_names.end(), name);
  return found == counter_names.end() ? no_index
                                      : static_cast<std::uint32_t>(found - counter_names.begin());
}

bool is_on_field(const Stage& stage, const Kind& kind) {
  if (!stage.settings.field.scroll) return false;
  if (kind.parts.anchor != Anchor::automatic) return kind.parts.anchor == Anchor::field;
  return !kind.parts.control && !kind.is_ball;
}

std::optional<std::uint32_t> Stage::find_category(std::string_view name) const {
  for (std::uint32_t i = 0; i < categories.size(); ++i) {
    if (categories[i].name == name) return i;
  }
  return std::nullopt;
}

std::optional<std::uint32_t> Stage::find_type(std::string_view name) const {
  const auto types = level.root["types"].members();
  for (std::uint32_t i = 0; i < types.size(); ++i) {
    if (types[i].key == name) return i;
  }
  return std::nullopt;
}

CategoryMask Stage::mask_of(const std::vector<std::string>& names) const {
  CategoryMask mask = 0;
  for (const std::string& name : names) {
    if (const auto category = find_category(name)) mask |= category_bit(*category);
  }
  return mask;
}

CategoryMask Stage::owners_of(CategoryMask hitboxes) const {
  CategoryMask mask = 0;
  for (std::uint32_t i = 0; i < categories.size(); ++i) {
    if ((categories[i].hitbox_categories & hitboxes) != 0) mask |= category_bit(i);
  }
  return mask;
}

CategoryMask Stage::met_by(CategoryMask hitboxes, Effect effect) const {
  CategoryMask met = 0;
  for (const Rule& rule : rules) {
    if (rule.row.effect != effect) continue;
    if ((category_bit(rule.who) & hitboxes) != 0) met |= rule.hits;
    if ((rule.hits & hitboxes) != 0) met |= category_bit(rule.who);
  }
  return met;
}

CategoryMask Stage::bounces_off(CategoryMask hitboxes) const {
  CategoryMask met = 0;
  for (const Rule& rule : rules) {
    if (rule.row.bounces() && (category_bit(rule.who) & hitboxes) != 0) met |= rule.hits;
  }
  return met;
}

CategoryMask Stage::categories_that(bool Category::* are) const {
  CategoryMask mask = 0;
  for (std::uint32_t i = 0; i < categories.size(); ++i) {
    if (categories[i].*are) mask |= category_bit(i);
  }
  return mask;
}

const Placement* Stage::find_placement(Key key) const {
  const auto found =
      std::lower_bound(by_key.begin(), by_key.end(), key,
                       [&](std::uint32_t index, Key k) { return placements[index].key < k; });
  return found != by_key.end() && placements[*found].key == key ? &placements[*found] : nullptr;
}

const Stage::Descendant* Stage::find_descendant(Key key) const {
  const auto found = std::partition_point(descendants.begin(), descendants.end(),
                                          [key](const Descendant& one) { return one.key < key; });
  return found != descendants.end() && found->key == key ? &*found : nullptr;
}

std::string Stage::id_of(Key key) const {
  const Placement* placement = find_placement(key);
  if (placement == nullptr) {
    const Descendant* child = find_descendant(key);
    if (child == nullptr) return fmt::format("~{:012x}", key >> 16U);
    return fmt::format("{}/{}", id_of(child->parent), child->number);
  }

  const std::string& id = level.objects[placement->object].id;
  return placement->member == 0 ? id : fmt::format("{}#{}", id, placement->member + 1);
}

}  // namespace kasuri
