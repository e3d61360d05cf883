#include "shared/check/asset_check.hpp"

#include <fmt/core.h>

#include <set>

#include "shared/level/walk.hpp"
#include "shared/pattern/pattern.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

std::vector<Problem> pattern_problems(const std::string& name, const std::string& bytes,
                                      const ParsedPatterns& parsed) {
  if (const auto known = parsed.find(name); known != parsed.end()) return known->second->warnings;

  const auto pattern = parse_pattern(bytes, name);
  return pattern ? (*pattern)->warnings : std::vector{pattern.error()};
}

}  // namespace

void check_asset(const Reference& use, const Asset& asset, const ParsedPatterns& parsed,
                 std::vector<Problem>& problems) {
  const auto report = [&](Severity severity, const char* code, const std::string& cause) {
    problems.push_back(
        {fmt::format("{} is {}, but {}", use.place.text(), in_quotes(use.name), cause), code,
         severity, use.place});
  };

  if (use.name.starts_with('/') || use.name.find(':') == 1) {
    report(Severity::warning, "absolute-path",
           "a path that is not from the level's folder will not work on another machine");
  }

  if (use.field.file == FileKind::library) return;

  // Play goes on without a picture or a sound, but not without a pattern.
  const bool is_pattern = use.field.file == FileKind::pattern;
  if (!asset.bytes || !asset.trouble.empty()) {
    report(is_pattern ? Severity::error : Severity::warning,
           asset.bytes ? "bad-file" : "missing-file", asset.trouble);
  } else if (is_pattern) {
    for (const Problem& problem : pattern_problems(use.name, *asset.bytes, parsed)) {
      report(problem.severity, "bad-pattern",
             fmt::format("at its line {}: {}", problem.line, problem.message));
    }
  }
}

std::vector<Problem> asset_problems(const Level& level, const Assets& assets,
                                    const ParsedPatterns& parsed) {
  std::vector<Problem> problems;
  std::set<std::string> seen;
  for_each_reference(level, FieldKind::file, [&](const Reference& use) {
    if (!seen.insert(use.name).second) return;

    const auto found = assets.find(use.name);
    const Asset unread{use.field.file, nullptr, "the file is missing"};
    check_asset(use, found != assets.end() ? found->second : unread, parsed, problems);
  });
  return problems;
}

}  // namespace kasuri
