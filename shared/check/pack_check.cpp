#include "shared/check/pack_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/check/asset_check.hpp"
#include "shared/level/logic.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

std::vector<Problem> face_problems(const Pack& pack, const Assets& assets,
                                   const std::vector<std::string>& counters) {
  std::vector<Problem> problems;
  for_each_reference(pack, FieldKind::file, [&](const Reference& use) {
    const auto asset = assets.find(use.name);
    if (asset != assets.end()) check_asset(use, asset->second, {}, problems);
  });

  for_each_reference(pack, FieldKind::counter, [&](const Reference& use) {
    if (std::count(counters.begin(), counters.end(), use.name) > 0) return;

    const bool is_built_in = use.name == "score" || use.name == "lives";
    problems.push_back(
        {fmt::format("{} is {}, but {}", use.place.text(), in_quotes(use.name),
                     is_built_in ? "only a counter that a level declares can stand here"
                                 : "no level has such a counter" + suggestion(use.name, counters)),
         "unknown-counter", Severity::warning, use.place});
  });
  return problems;
}

void add_counters_of(const Level& level, std::vector<std::string>& counters) {
  for (const std::string& name : counter_names(level)) {
    const bool is_known = std::count(counters.begin(), counters.end(), name) > 0;
    if (!is_known && name != "score" && name != "lives") counters.push_back(name);
  }
}

}  // namespace kasuri
