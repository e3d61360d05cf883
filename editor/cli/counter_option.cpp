#include "editor/cli/counter_option.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/game/start_counters.hpp"
#include "shared/check/pack_check.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

Argument counter_option() {
  return {"--counter", Argument::Form::texts,
          "Start a counter at this value, as in difficulty=2; give it once for each", "NAME=VALUE"};
}

tl::expected<Start, std::string> with_given_counters(Start how, const PackStages& played,
                                                     const Arguments& arguments) {
  for (const MenuSetting& setting : played.menu) {
    set_counter(how, setting.counter, setting.choices[setting.first_choice()].value);
  }

  std::vector<std::string> known;
  for (const PackStages::Entry& entry : played.levels) {
    add_counters_of(entry.stage.level, known);
  }
  for (const std::string& text : arguments.texts("--counter")) {
    const std::string name = text.substr(0, text.find('='));
    const auto value = parse_decimal(text.substr(std::min(name.size() + 1, text.size())));
    if (!value) {
      return tl::unexpected(fmt::format(
          "--counter is {}, but must be a name and a number, as in difficulty=2", in_quotes(text)));
    }
    if (std::ranges::count(known, name) == 0) {
      return tl::unexpected(
          fmt::format("--counter names {}, but {} such counter{}", in_quotes(name),
                      played.is_pack ? "no level declares any" : "the level declares no",
                      suggestion(name, known)));
    }
    set_counter(how, name, *value);
  }
  return how;
}

}  // namespace kasuri
