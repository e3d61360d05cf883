#include "editor/document/layout.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "runtime/scene/family.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/level/pose.hpp"

namespace kasuri {
namespace {

using SharedParts = std::shared_ptr<const Parts>;

/// The room that an object takes, around its own centre.
struct Footprint {
  Vec2 half;
  Rect reach;
};

Footprint footprint_of(const Parts& parts, Families& families) {
  const Vec2 half = Shape{{}, picture_size(parts) * 0.5, 0, picture_up(parts, {})}.reach();
  const std::vector<Relative> family = families.of(parts);
  Rect reach = with_family(Rect::around({}, half).united(hitbox_bounds(parts)), family);
  for (const Relative& one : family) {
    reach = reach.united(hitbox_bounds(*one.parts, one.pose));
  }
  return {half, reach};
}

/// `kind` has the parts of the object's type.
bool changes_footprint(const Value& overrides, const Parts& kind) {
  static constexpr std::array<std::string_view, 14> keys{
      "size",  "scale",    "hitboxes", "flip",   "rotation", "face",     "facing",
      "clips", "clip_for", "art",      "sprite", "category", "children", "options"};
  return std::ranges::any_of(overrides.members(), [&](const Member& member) {
    return std::ranges::find(keys, member.key) != keys.end() ||
           (kind.front && member.key == "velocity");
  });
}

bool holds(Rect outer, Rect inner) {
  return outer.contains(inner.min) && outer.contains(inner.max);
}

}  // namespace

struct Layout::State {
  struct Entry {
    Vec2 at;
    Footprint footprint;
    SharedParts parts;  ///< Made when first asked for.

    Rect reach() const { return footprint.reach.moved(at); }
  };

  /// What is known of one chunk of the object list.
  struct Slab {
    std::shared_ptr<const ObjectList::Chunk> chunk;
    std::vector<Entry> entries;
    Rect reach;
    std::size_t first = 0;

    std::vector<std::size_t> near;  ///< The entries in `near_region`.
    bool near_known = false;
  };

  struct Kind {
    SharedParts parts;
    Footprint footprint;
  };

  struct Variant {
    std::string type;
    Value overrides;
    SharedParts parts;
  };

  Level level;
  Families families{level};
  std::vector<Slab> slabs;
  std::unordered_map<std::string, Kind> kinds;
  std::unordered_map<std::uint64_t, Variant> variants;
  std::unordered_map<std::string, std::size_t> counts;
  std::uint64_t roster = 1;
  std::uint64_t counted = 0;
  Rect near_region;

  const Kind& kind_named(const std::string& type) {
    Kind& kind = kinds[type];
    if (!kind.parts) {
      kind.parts = std::make_shared<const Parts>(parts_of(level, type));
      kind.footprint = footprint_of(*kind.parts, families);
    }
    return kind;
  }

  SharedParts resolve(const Object& object) {
    if (object.overrides.members().empty()) return kind_named(object.type).parts;

    constexpr std::size_t most_variants = 4096;
    if (variants.size() > most_variants) variants.clear();

    Variant& variant = variants[mix(hash_text(object.type), object.overrides.hash())];
    if (!variant.parts || variant.type != object.type || variant.overrides != object.overrides) {
      variant = {object.type, object.overrides,
                 std::make_shared<const Parts>(parts_of(level, object))};
    }
    return variant.parts;
  }

  Entry measure(const Object& object) {
    const Kind& kind = kind_named(object.type);
    if (!changes_footprint(object.overrides, *kind.parts)) return {object.at, kind.footprint};
    return {object.at, footprint_of(*resolve(object), families)};
  }

  /// Makes a slab describe another chunk, and keeps what it knew of objects that only moved.
  void refill(Slab& slab, const std::shared_ptr<const ObjectList::Chunk>& chunk) {
    const std::size_t known = slab.entries.size();
    if (known != chunk->size()) ++roster;
    slab.entries.resize(chunk->size());

    for (std::size_t i = 0; i < chunk->size(); ++i) {
      const Object& object = *(*chunk)[i];
      const Object* old = i < known ? (*slab.chunk)[i].get() : nullptr;
      if (old == &object) continue;

      if (old != nullptr && old->id == object.id && old->type == object.type &&
          old->overrides.identity() == object.overrides.identity()) {
        slab.entries[i].at = object.at;
      } else {
        slab.entries[i] = measure(object);
        ++roster;
      }
    }

    slab.chunk = chunk;
    slab.near_known = false;
    slab.reach = slab.entries.front().reach();
    for (const Entry& entry : slab.entries) {
      slab.reach = slab.reach.united(entry.reach());
    }
  }

  /// Lines the slabs up with a list whose number of chunks has changed.
  void realign(std::span<const std::shared_ptr<const ObjectList::Chunk>> chunks) {
    std::unordered_map<const void*, Slab*> known;
    for (Slab& slab : slabs) {
      known[slab.chunk.get()] = &slab;
    }

    std::vector<Slab> aligned(chunks.size());
    for (std::size_t i = 0; i < chunks.size(); ++i) {
      if (const auto found = known.extract(chunks[i].get()))
        aligned[i] = std::move(*found.mapped());
    }
    slabs = std::move(aligned);
    ++roster;
  }

  Slab& slab_of(std::size_t index) {
    return *(std::ranges::upper_bound(slabs, index, {}, &Slab::first) - 1);
  }
};

Layout::Layout() : state_(std::make_unique<State>()) {}
Layout::~Layout() = default;
Layout::Layout(Layout&&) noexcept = default;
Layout& Layout::operator=(Layout&&) noexcept = default;

void Layout::follow(const Level& level) {
  State& state = *state_;
  const Versions now = versions_of(level);
  const Versions before = versions_of(state.level);
  if (level.root["types"].identity() != state.level.root["types"].identity() ||
      now.format != before.format || now.rules != before.rules) {
    ++state.roster;
    state.slabs.clear();
    state.kinds.clear();
    state.variants.clear();
    state.families = Families(level);
  }
  state.level = level;

  const auto chunks = level.objects.chunks();
  if (chunks.size() != state.slabs.size()) state.realign(chunks);

  std::size_t first = 0;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    State::Slab& slab = state.slabs[i];
    if (slab.chunk != chunks[i]) state.refill(slab, chunks[i]);
    slab.first = first;
    first += slab.entries.size();
  }
}

const Parts& Layout::parts(std::size_t index) const {
  State::Slab& slab = state_->slab_of(index);
  State::Entry& entry = slab.entries[index - slab.first];
  if (!entry.parts) entry.parts = state_->resolve(*(*slab.chunk)[index - slab.first]);
  return *entry.parts;
}

Rect Layout::bounds(std::size_t index) const {
  const State::Slab& slab = state_->slab_of(index);
  const State::Entry& entry = slab.entries[index - slab.first];
  return Rect::around(entry.at, entry.footprint.half);
}

std::vector<std::size_t> Layout::within(Rect region) const {
  std::vector<std::size_t> found;
  for (const State::Slab& slab : state_->slabs) {
    if (!slab.reach.overlaps(region)) continue;

    for (std::size_t i = 0; i < slab.entries.size(); ++i) {
      if (slab.entries[i].reach().overlaps(region)) found.push_back(slab.first + i);
    }
  }
  return found;
}

std::vector<std::size_t> Layout::in_view(Rect view) const {
  // A margin lets the view pan for a while before the whole level is searched again.
  const double margin = std::max(view.size().x, view.size().y) / 4;
  Rect& region = state_->near_region;
  const bool stale = !holds(region, view) || region.size().x > view.size().x + 6 * margin;
  if (stale) region = view.grown(margin);

  std::vector<std::size_t> found;
  for (State::Slab& slab : state_->slabs) {
    if (stale || !slab.near_known) {
      slab.near.clear();
      slab.near_known = true;
      if (!slab.reach.overlaps(region)) continue;

      for (std::size_t i = 0; i < slab.entries.size(); ++i) {
        if (slab.entries[i].reach().overlaps(region)) slab.near.push_back(i);
      }
    }

    for (const std::size_t i : slab.near) {
      if (slab.entries[i].reach().overlaps(view)) found.push_back(slab.first + i);
    }
  }
  return found;
}

std::size_t Layout::count_of(std::string_view type) const {
  if (state_->counted != state_->roster) {
    state_->counts.clear();
    for (const Object& object : state_->level.objects) {
      ++state_->counts[object.type];
    }
    state_->counted = state_->roster;
  }

  const auto found = state_->counts.find(std::string(type));
  return found == state_->counts.end() ? 0 : found->second;
}

std::uint64_t Layout::roster_revision() const {
  return state_->roster;
}

}  // namespace kasuri
