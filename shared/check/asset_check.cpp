#include "shared/check/asset_check.hpp"

#include <fmt/core.h>

#include <set>

#include "shared/level/limits.hpp"
#include "shared/level/walk.hpp"
#include "shared/pattern/pattern.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Why a file cannot serve, going by its first bytes.
std::string asset_trouble(const Asset& asset) {
  if (!asset.bytes) return asset.trouble;

  const std::string& bytes = *asset.bytes;
  if (asset.kind == FileKind::sound) {
    const bool known = bytes.starts_with("RIFF") || bytes.starts_with("OggS");
    return known ? "" : "it is not a WAV or OGG file";
  }
  if (asset.kind != FileKind::image) return "";
  if (bytes.starts_with("\xff\xd8\xff") || bytes.starts_with("BM") || bytes.starts_with("GIF8"))
    return "";

  const std::optional<Vec2> size = png_size(bytes);
  if (!size) return "it is not a PNG, JPEG, BMP or GIF file";
  if (std::max(size->x, size->y) <= limits::image_side) return "";
  return fmt::format("it is {:.0f} by {:.0f} pixels, and the limit is {} a side", size->x, size->y,
                     limits::image_side);
}

std::vector<Problem> pattern_problems(const std::string& name, const std::string& bytes,
                                      const ParsedPatterns& parsed) {
  if (const auto known = parsed.find(name); known != parsed.end()) return known->second->warnings;

  const auto pattern = parse_pattern(bytes, name);
  return pattern ? (*pattern)->warnings : std::vector{pattern.error()};
}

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

  // Play goes on without a picture or a sound, but not without a pattern.
  const bool is_pattern = use.field.file == FileKind::pattern;
  if (const std::string trouble = asset_trouble(asset); !trouble.empty()) {
    report(is_pattern ? Severity::error : Severity::warning,
           asset.bytes ? "bad-file" : "missing-file", trouble);
  } else if (is_pattern) {
    for (const Problem& problem : pattern_problems(use.name, *asset.bytes, parsed)) {
      report(problem.severity, "bad-pattern",
             fmt::format("at its line {}: {}", problem.line, problem.message));
    }
  }
}

}  // namespace

std::optional<Vec2> png_size(std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG") || bytes.size() < 24) return std::nullopt;

  const auto side = [&](std::size_t at) {
    double number = 0;
    for (const char byte : bytes.substr(at, 4)) {
      number = number * 256 + static_cast<unsigned char>(byte);
    }
    return number;
  };
  return Vec2{side(16), side(20)};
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
