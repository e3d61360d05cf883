#include "runtime/stage/kinds.hpp"

#include "shared/geometry/angle.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/level/children.hpp"
#include "shared/level/fields.hpp"
#include "shared/level/path_route.hpp"
#include "shared/pattern/pattern.hpp"

namespace kasuri {

namespace {

/// Whether a Placement holds this override, or play ignores it, so that it needs no kind.
bool needs_no_kind(const Member& member) {
  const std::string_view key = member.key;
  if (key == "name" || key == "group" || key == "meta" || key == "enter" || key == "wave") {
    return true;
  }
  return (key == "velocity" || key == "health") && !member.value.is_null();
}

Place place_of_key(const std::vector<std::pair<Place, Value>>& layers, std::string_view key) {
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    if (layer->second.has(key)) return layer->first / key;
  }
  return {};
}

void add_hitboxes(const Stage& stage, Kind& kind) {
  const Parts& parts = kind.parts;
  double furthest = 0;
  for_each_hitbox_run(parts, [&](const HitboxRun& run, FrameId /*key*/) {
    for (const Hitbox& hitbox : run.hitboxes) {
      const std::uint32_t category = stage.find_category(hitbox.category).value_or(kind.category);
      kind.category_of_hitbox.push_back(category);
      kind.hitbox_categories |= category_bit(category);
      if (!hitbox.name.empty()) kind.named_categories |= category_bit(category);
      kind.turned |=
          hitbox.angle != 0 || ((picture_turns(parts) || kind.has_turn) && !ignores_turns(hitbox));

      const Shape shape = posed(parts, hitbox, {});
      kind.reach.x = std::max(kind.reach.x, std::abs(shape.center.x) + shape.reach().x);
      kind.reach.y = std::max(kind.reach.y, std::abs(shape.center.y) + shape.reach().y);
      furthest = std::max(furthest, length(shape.center) + length(shape.half) + shape.radius);
    }
  });
  if (kind.turned) kind.reach = {furthest, furthest};
}

void add_formulas(Stage& stage, Gun& gun, const Value& written) {
  gun.condition = formula_of(stage, gun.weapon.condition);
  if (gun.weapon.cost) gun.pays_with = stage.find_counter(gun.weapon.cost->counter);

  const Record& keys = *type_record().find("weapons")->item.front().record;
  for (const Member& member : written.members()) {
    const Field* field = member.value.is_text() ? keys.find(member.key) : nullptr;
    if (field == nullptr || !field->takes_formula || stage.settings.format < 2) continue;
    gun.formulas.emplace_back(field, formula_of(stage, member.value.text()));
  }
  if (gun.formulas.empty()) return;

  std::vector<double> counters;
  counters.reserve(stage.settings.counters.size());
  for (const auto& [name, counter] : stage.settings.counters) {
    counters.push_back(counter.limited(counter.start));
  }
  FormulaInputs at_start{.counters = {counters.data(), counters.size()},
                         .lives = static_cast<double>(stage.settings.lives)};
  gun.work_out(gun.weapon, at_start);
  stage.has_formulas = true;
}

}  // namespace

KindMaker::KindMaker(Stage& stage) : stage_(stage) {
  const auto types = stage.level.root["types"].members();
  for (std::uint32_t i = 0; i < types.size(); ++i) {
    types_.emplace(types[i].key, i);
  }

  const auto note_children = [&](const Value& record) {
    for (const Value& child : record["children"].items()) {
      child_types_.insert(child["type"].text());
    }
  };
  if (stage.settings.format >= 2) {
    for (const Member& type : types) {
      note_children(type.value);
    }
    for (const Object& object : stage.level.objects) {
      note_children(object.overrides);
    }
  }

  for (const Member& type : types) {
    add(type.key, {type.value, {{Place() / "types" / type.key, type.value}}});
  }
  for (std::uint32_t i = 0; i < types.size(); ++i) {
    add_phases(i);
  }
}

std::uint32_t KindMaker::kind_of(const Object& object, std::size_t index) {
  const std::uint32_t type = types_.at(object.type);
  const auto members = object.overrides.members();
  if (std::all_of(members.begin(), members.end(), needs_no_kind)) return type;

  std::vector<Member> kept;
  std::remove_copy_if(members.begin(), members.end(), std::back_inserter(kept), needs_no_kind);
  const Value overrides = Value::record(std::move(kept));

  const std::uint64_t hash = mix(overrides.hash(), type);
  for (auto [known, end] = variants_.equal_range(hash); known != end; ++known) {
    const Variant& variant = known->second;
    if (variant.type == type && variant.overrides == overrides) return variant.kind;
  }

  const Value& base = stage_.level.root["types"].members()[type].value;
  const Value record = overridden(base, overrides);
  const Layers layers{{Place() / "types" / object.type, base},
                      {Place() / "objects" / index, overrides}};
  const std::uint32_t kind = add(object.type, {record, layers});
  stage_.kinds[kind].object = static_cast<std::uint32_t>(index);
  add_phases(kind);
  variants_.emplace(hash, Variant{type, overrides, kind});
  return kind;
}

std::uint32_t KindMaker::category_or_none(const std::string& name) const {
  return stage_.find_category(name).value_or(no_index);
}

std::uint32_t KindMaker::add(const std::string& type, const Source& source, bool has_turn) {
  const auto& [record, layers] = source;
  Kind kind;
  kind.type = type;
  kind.type_index = types_.at(type);
  kind.origin = static_cast<std::uint32_t>(stage_.kinds.size());
  kind.is_child = child_types_.count(type) != 0;
  kind.has_turn = has_turn || kind.is_child;
  kind.parts = parts_of(record, versions_of(stage_.level));
  const Parts& parts = kind.parts;

  kind.category = category_or_none(parts.category);
  kind.half = picture_size(parts) * 0.5;
  kind.animated = !parts.clips.empty() || parts.spin != 0 || parts.front || kind.has_turn;
  add_hitboxes(stage_, kind);

  if (!parts.weapons.empty())
    kind.guns = add_guns(parts.weapons, record["weapons"], place_of_key(layers, "weapons"),
                         hash_text(type));
  if (parts.path) kind.route = route_of(*parts.path);
  if (parts.homing) kind.homing_target = category_or_none(parts.homing->target);
  if (parts.serve) kind.serve_on = category_or_none(parts.serve->on);
  if (parts.explode) {
    const std::vector<std::string>& hurts = parts.explode->hurts;
    kind.blast_hurts = hurts.empty() ? category_bit(kind.category) : stage_.mask_of(hurts);
  }

  for (const Drop& drop : parts.drops) {
    kind.drops.push_back(types_.at(drop.type));
    kind.drop_conditions.push_back(formula_of(stage_, drop.condition));
  }
  for (std::uint32_t i = 0; i < parts.options.size(); ++i) {
    const Option& option = parts.options[i];
    kind.children.push_back({child_of(option), types_.at(option.type), no_index, true, i});
  }
  for (std::uint32_t i = 0; i < parts.children.size(); ++i) {
    const Child& child = parts.children[i];
    const std::uint32_t target = child.aim ? category_or_none(child.aim->target) : no_index;
    kind.children.push_back({child, types_.at(child.type), target, false, i});
    stage_.carries = true;
  }
  for (std::size_t i = 0; i < parts.gives.size(); ++i) {
    const Gift& gift = parts.gives[i];
    kind.gifts.push_back(
        {category_or_none(gift.to),
         add_guns(gift.weapons, record["gives"].item(i)["weapons"],
                  place_of_key(layers, "gives") / i / "weapons", mix(hash_text(type), i))});
  }

  stage_.kinds.push_back(std::move(kind));
  sources_.push_back(source);
  return static_cast<std::uint32_t>(stage_.kinds.size() - 1);
}

void KindMaker::add_phases(std::uint32_t first) {
  for (std::uint32_t kind = first; stage_.kinds[kind].next_phase == no_index;) {
    const std::size_t phase = stage_.kinds[kind].phase;
    if (phase == stage_.kinds[kind].parts.phases.size()) break;

    const Value keys = stage_.kinds[kind].parts.phases[phase].set;
    const Place place = place_of_key(sources_[kind].layers, "phases") / phase / "set";
    const std::uint32_t next = derived(kind, no_index, keys, place);
    stage_.kinds[kind].next_phase = next;
    kind = next;
  }
}

void KindMaker::finish() {
  if (stage_.change_count > 0) add_changes();
  for (std::uint32_t gun = 0; gun < stage_.guns.size(); ++gun) {
    add_beam(gun);
  }

  const bool sets_health = stage_.settings.format >= 2;
  for (Kind& kind : stage_.kinds) {
    const std::vector<Phase>& phases = kind.parts.phases;
    kind.health_to_come =
        sets_health &&
        std::any_of(phases.begin() + static_cast<std::ptrdiff_t>(kind.phase), phases.end(),
                    [](const Phase& phase) { return phase.set.has("health"); });
  }
}

std::shared_ptr<const Pattern> KindMaker::pattern_named(const std::string& file) {
  const auto [known, is_new] = patterns_.try_emplace(file);
  const auto asset = stage_.assets.find(file);
  if (is_new && asset != stage_.assets.end() && asset->second.bytes) {
    known->second = parse_pattern(*asset->second.bytes, {}).value_or(nullptr);
  }
  return known->second;
}

GunRange KindMaker::add_guns(const std::vector<Weapon>& weapons, const Value& written,
                             const Place& place, Key salt) {
  const GunRange range{static_cast<std::uint32_t>(stage_.guns.size()),
                       static_cast<std::uint32_t>(weapons.size())};
  for (std::size_t i = 0; i < weapons.size(); ++i) {
    const Weapon& weapon = weapons[i];
    Gun gun{weapon,   types_.at(weapon.bullet), category_or_none(weapon.target), {}, nullptr,
            place / i};

    gun.salt = mix(mix(salt, hash_text("weapons")), i);
    if (!weapon.pattern.empty()) gun.pattern = pattern_named(weapon.pattern);
    add_formulas(stage_, gun, written.item(i));
    gun.turn = direction(gun.weapon.curve);
    stage_.guns.push_back(std::move(gun));
  }
  return range;
}

}  // namespace kasuri
