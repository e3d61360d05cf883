#include "runtime/stage/kinds.hpp"

#include "shared/geometry/angle.hpp"
#include "shared/geometry/hash.hpp"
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
      kind.turned |= hitbox.angle != 0 || (picture_turns(parts) && !ignores_turns(hitbox));

      const Shape shape = posed(parts, hitbox, {});
      kind.reach.x = std::max(kind.reach.x, std::abs(shape.center.x) + shape.reach().x);
      kind.reach.y = std::max(kind.reach.y, std::abs(shape.center.y) + shape.reach().y);
      furthest = std::max(furthest, length(shape.center) + length(shape.half) + shape.radius);
    }
  });
  if (kind.turned) kind.reach = {furthest, furthest};
}

}  // namespace

KindMaker::KindMaker(Stage& stage) : stage_(stage) {
  const auto types = stage.level.root["types"].members();
  for (std::uint32_t i = 0; i < types.size(); ++i) {
    types_.emplace(types[i].key, i);
  }

  const auto layers_of = [](const Member& type) {
    return Layers{{Place() / "types" / type.key, type.value}};
  };
  for (const Member& type : types) {
    add(type.key, type.value, layers_of(type));
  }
  for (std::uint32_t i = 0; i < types.size(); ++i) {
    add_phases(i, types[i].value, layers_of(types[i]));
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
  const std::uint32_t kind = add(object.type, record, layers);
  stage_.kinds[kind].object = static_cast<std::uint32_t>(index);
  add_phases(kind, record, layers);
  variants_.emplace(hash, Variant{type, overrides, kind});
  return kind;
}

std::uint32_t KindMaker::category_or_none(const std::string& name) const {
  return stage_.find_category(name).value_or(no_index);
}

std::uint32_t KindMaker::add(const std::string& type, const Value& record, const Layers& layers) {
  Kind kind;
  kind.type = type;
  kind.parts = parts_of(record, versions_of(stage_.level));
  const Parts& parts = kind.parts;

  kind.category = category_or_none(parts.category);
  kind.half = picture_size(parts) * 0.5;
  kind.animated = !parts.clips.empty() || parts.spin != 0 || parts.front;
  add_hitboxes(stage_, kind);

  if (!parts.weapons.empty()) kind.guns = add_guns(parts.weapons, place_of_key(layers, "weapons"));
  if (parts.path) kind.route = route_of(*parts.path);
  if (parts.homing) kind.homing_target = category_or_none(parts.homing->target);
  if (parts.serve) kind.serve_on = category_or_none(parts.serve->on);
  if (parts.explode) {
    const std::vector<std::string>& hurts = parts.explode->hurts;
    kind.blast_hurts = hurts.empty() ? category_bit(kind.category) : stage_.mask_of(hurts);
  }

  for (const Drop& drop : parts.drops) {
    kind.drops.push_back(types_.at(drop.type));
  }
  for (const Option& option : parts.options) {
    kind.options.push_back(types_.at(option.type));
  }
  for (std::size_t i = 0; i < parts.gives.size(); ++i) {
    const Gift& gift = parts.gives[i];
    kind.gifts.push_back({category_or_none(gift.to),
                          add_guns(gift.weapons, place_of_key(layers, "gives") / i / "weapons")});
  }

  stage_.kinds.push_back(std::move(kind));
  return static_cast<std::uint32_t>(stage_.kinds.size() - 1);
}

void KindMaker::add_phases(std::uint32_t first, Value record, Layers layers) {
  const std::vector<Phase> phases = stage_.kinds[first].parts.phases;
  const std::string type = stage_.kinds[first].type;
  const Place place = place_of_key(layers, "phases");
  const Record& keys = in_format(type_record(), stage_.settings.format);
  const Record& changes = *keys.find("phases")->item.front().record->find("set")->record;

  std::uint32_t previous = first;
  for (std::uint32_t i = 0; i < phases.size(); ++i) {
    // Keys that a phase cannot change are unknown there, and have been warned of.
    Value set = phases[i].set;
    for (const Member& member : phases[i].set.members()) {
      if (changes.find(member.key) == nullptr) set = set.without(member.key);
    }
    record = overridden(record, set);
    layers.emplace_back(place / std::size_t{i} / "set", set);

    const std::uint32_t next = add(type, record, layers);
    Kind& kind = stage_.kinds[next];
    kind.object = stage_.kinds[first].object;
    kind.phase = i + 1;
    kind.phase_clears = stage_.mask_of(phases[i].clears);
    kind.phase_moves = set.has("velocity");
    kind.phase_repaths = set.has("path");
    kind.phase_homes = set.has("homing");
    kind.phase_ages = set.has("lifetime");
    kind.phase_reclips = set.has("clips") || set.has("clip_for");
    kind.velocity_is_phased = kind.phase_moves || stage_.kinds[previous].velocity_is_phased;
    stage_.kinds[previous].next_phase = next;
    previous = next;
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

GunRange KindMaker::add_guns(const std::vector<Weapon>& weapons, const Place& place) {
  const GunRange range{static_cast<std::uint32_t>(stage_.guns.size()),
                       static_cast<std::uint32_t>(weapons.size())};
  for (std::size_t i = 0; i < weapons.size(); ++i) {
    const Weapon& weapon = weapons[i];
    Gun gun{weapon,
            types_.at(weapon.bullet),
            category_or_none(weapon.target),
            direction(weapon.curve),
            nullptr,
            place / i};

    if (!weapon.pattern.empty()) gun.pattern = pattern_named(weapon.pattern);
    stage_.guns.push_back(std::move(gun));
  }
  return range;
}

}  // namespace kasuri
