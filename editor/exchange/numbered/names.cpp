#include "editor/exchange/numbered/names.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "shared/text/text.hpp"

namespace kasuri::sprites {
namespace {

constexpr std::string_view name_digits = "0123456789";

/// A dot with up to eight letters after it is an extension; one with digits is a number.
std::size_t extension_start(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  const bool found = dot != std::string_view::npos && name.size() - dot <= 9 &&
                     name.find_first_of("0123456789/ ", dot) == std::string_view::npos;
  return found ? dot : name.size();
}

}  // namespace

bool operator<(const NumberedName& a, const NumberedName& b) {
  return std::tie(a.before, a.after, a.number) < std::tie(b.before, b.after, b.number);
}

NumberedName numbered_name(std::string_view name) {
  const std::string_view stem = name.substr(0, extension_start(name));
  const std::size_t end = stem.find_last_not_of(")]}_- ") + 1;
  const std::size_t start = stem.substr(0, end).find_last_not_of(name_digits) + 1;
  if (start == end) return {std::string(stem), {}, std::string(name.substr(stem.size()))};

  double number = 0;
  for (const char digit : stem.substr(start, end - start)) {
    number = number * 10 + (digit - '0');
  }
  return {std::string(stem.substr(0, start)), number, lower_case(name.substr(end))};
}

std::string title_of_run(const NumberedName& name) {
  return art_name(name.before.substr(0, name.before.find_last_not_of("([{_-. /#") + 1));
}

std::vector<Tag> tags_of_runs(const std::vector<std::string>& names) {
  struct Member {
    NumberedName name;
    std::size_t frame = 0;
  };

  std::vector<std::vector<Member>> runs;
  std::map<std::pair<std::string, std::string>, std::size_t> run_of;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const NumberedName name = numbered_name(names[i]);
    const std::size_t run =
        name.number ? run_of.try_emplace({name.before, name.after}, runs.size()).first->second
                    : runs.size();
    if (run == runs.size()) runs.emplace_back();
    runs[run].push_back({name, i});
  }
  if (runs.size() == names.size()) return {};

  std::vector<Tag> tags;
  for (std::vector<Member>& run : runs) {
    std::ranges::stable_sort(run, {}, [](const Member& member) { return member.name.number; });
    Tag& tag = tags.emplace_back(Tag{title_of_run(run.front().name)});
    for (const Member& member : run) {
      tag.frames.push_back(member.frame);
    }
  }
  return tags;
}

}  // namespace kasuri::sprites
