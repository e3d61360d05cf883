#include "runtime/stage/check.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

#include "runtime/stage/design/cast.hpp"
#include "shared/check/asset_check.hpp"
#include "shared/check/validate.hpp"
#include "shared/level/library.hpp"

namespace kasuri {

namespace {

/// A library serves other levels too, so what one of them leaves unused is no mistake.
bool is_of_unused_library_entry(const Level& level, const Problem& problem) {
  constexpr std::string_view codes[] = {"unknown-category", "unchanged-counter", "never-fires",
                                        "idle-action"};
  return std::count(std::begin(codes), std::end(codes), problem.code) > 0 &&
         origin_of(level, problem.place).library;
}

}  // namespace

struct LevelCheck::Design {
  explicit Design(Stage compiled) : stage(std::move(compiled)), cast(stage) {}

  Stage stage;
  design::Cast cast;
  design::Warnings warnings;
  std::size_t checks_done = 0;
};

LevelCheck::LevelCheck(const Level& level, const Assets& assets) : level_(level), assets_(assets) {}

LevelCheck::~LevelCheck() = default;

bool LevelCheck::step() {
  const auto add = [&](std::vector<Problem> more) {
    std::move(more.begin(), more.end(), std::back_inserter(problems_));
  };

  switch (next_) {
    case Next::validate:
      add(validate(level_));
      next_ = has_errors(problems_) ? Next::files : Next::compile;
      break;
    case Next::compile:
      design_ = std::make_unique<Design>(compile_valid(level_, assets_));
      next_ = Next::design;
      if (const std::optional<Problem>& overflow = design_->stage.overflow) {
        add({*overflow});
        next_ = Next::files;
      }
      break;
    case Next::design:
      design::all_checks[design_->checks_done++](design_->cast, design_->warnings);
      add(design_->warnings.take());
      if (design_->checks_done == design::all_checks.size()) next_ = Next::files;
      break;
    case Next::files:
      add(design_ ? asset_problems(design_->stage) : asset_problems(level_, assets_));
      next_ = Next::nothing;
      break;
    case Next::nothing:
      break;
  }
  return next_ == Next::nothing;
}

std::vector<Problem> LevelCheck::finish() {
  while (!step()) {
  }

  const auto silenced = level_.root["silence"].items();
  std::erase_if(problems_, [&](const Problem& problem) {
    return problem.severity == Severity::warning &&
           (is_of_unused_library_entry(level_, problem) ||
            std::any_of(silenced.begin(), silenced.end(),
                        [&](const Value& code) { return code.text() == problem.code; }));
  });
  return std::move(problems_);
}

std::vector<Problem> check(const Level& level, const Assets& assets) {
  return LevelCheck(level, assets).finish();
}

std::vector<Problem> asset_problems(const Stage& stage) {
  ParsedPatterns parsed;
  for (const Gun& gun : stage.guns) {
    if (gun.pattern) parsed.emplace(gun.weapon.pattern, gun.pattern.get());
  }
  return asset_problems(stage.level, stage.assets, parsed);
}

}  // namespace kasuri
