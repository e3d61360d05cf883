#include "editor/lab/runs/likeness.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace kasuri {

double object_likeness(const Level& a, const Level& b) {
  std::unordered_map<std::string_view, Vec2> places;
  for (const Object& object : a.objects) {
    places.emplace(object.id, object.at);
  }

  double shared = 0;
  for (const Object& object : b.objects) {
    const auto twin = places.find(object.id);
    if (twin != places.end()) shared += twin->second == object.at ? 1 : 0.5;
  }
  return shared /
         static_cast<double>(std::max<std::size_t>({a.objects.size(), b.objects.size(), 1}));
}

}  // namespace kasuri
