#include "runtime/scene/family.hpp"

#include <utility>

#include "runtime/scene/overlay.hpp"
#include "shared/level/children.hpp"

namespace kasuri {

std::shared_ptr<const Parts> Families::parts_named(const std::string& type) {
  std::shared_ptr<const Parts>& parts = known_[type];
  if (!parts && types_.has(type)) {
    parts = std::make_shared<const Parts>(parts_of(types_[type], versions_));
  }
  return parts;
}

std::vector<Relative> Families::of(const Parts& parts, const Pose& pose) {
  std::vector<Relative> family;
  const auto hang = [&](Relative one, const Parts& parent, const Pose& at) {
    one.parts = parts_named(one.child.type);
    if (!one.parts || family.size() == most_relatives) return;

    const Joint joint{parent, at, one.child};
    one.pose = joint.first_pose(*one.parts);
    one.joint = joint.at();
    family.push_back(std::move(one));
  };
  const auto hang_all = [&](const Parts& parent, const Pose& at, const Relative& own,
                            std::optional<std::size_t> index) {
    for_each_held(parent, own.child.links - 1 - own.link, [&](const Held& held) {
      Relative one = own;
      if (held.as == Held::As::link) {
        ++one.link;
      } else {
        const bool is_option = held.as == Held::As::option;
        one = {.child =
                   is_option ? child_of(parent.options[held.number]) : parent.children[held.number],
               .owner = own.child.type,
               .is_option = is_option,
               .number = held.number};
      }
      one.holder = index;
      hang(std::move(one), parent, at);
    });
  };

  // The list grows as it is walked.
  hang_all(parts, pose, {}, std::nullopt);
  for (std::size_t i = 0; i < family.size() && family.size() < most_relatives; ++i) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the list may move as it grows.
    const Relative holder = family[i];
    hang_all(*holder.parts, holder.pose, holder, i);
  }
  return family;
}

Rect with_family(Rect own, std::span<const Relative> family) {
  for (const Relative& one : family) {
    own = own.united(Rect::around(one.pose.at, one.picture().reach()));
  }
  return own;
}

void draw_family(DrawList& list, Pictures& pictures, const Assets& assets,
                 std::span<const Relative> family, const ObjectLook& look) {
  for (const Relative& one : family) {
    draw_object(list, pictures, assets, *one.parts, one.pose, look);
  }
}

void draw_family_hitboxes(DrawList& list, const Settings& settings,
                          std::span<const Relative> family, double opacity) {
  for (const Relative& one : family) {
    draw_zones(list, *one.parts, one.pose, opacity);
    draw_hitboxes(list, settings, *one.parts, one.pose, opacity);
  }
}

}  // namespace kasuri
