#include "editor/document/object_rows.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace kasuri {

bool holds_text(std::string_view text, std::string_view part) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

std::vector<ObjectSection> object_sections(const Level& level, std::string_view search) {
  std::vector<ObjectSection> sections;
  std::vector<std::vector<std::size_t>> members;
  std::array<std::unordered_map<std::string_view, std::size_t>, 2> by_name;

  std::size_t next = 0;
  for (const Object& object : level.objects) {
    const std::size_t index = next++;
    const std::string& group = object.overrides["group"].text();
    if (!holds_text(object.type, search) && !holds_text(object.id, search) &&
        !holds_text(group, search) && !holds_text(object.overrides["name"].text(), search)) {
      continue;
    }

    const std::string& name = group.empty() ? object.type : group;
    const auto [section, added] = by_name[group.empty() ? 0 : 1].try_emplace(name, sections.size());
    if (added) {
      sections.push_back({name, !group.empty()});
      members.emplace_back();
    }
    members[section->second].push_back(index);
  }

  for (std::size_t i = 0; i < sections.size(); ++i) {
    sections[i].objects = Selection(std::move(members[i]));
  }
  std::ranges::stable_partition(sections, &ObjectSection::group);
  return sections;
}

}  // namespace kasuri
