#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "shared/format/assets.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

struct Stage;

/// Every problem of a level: those of validate(), of its files and of its design, less the warnings
/// that it silences. The problems have places, but no file or line.
std::vector<Problem> check(const Level& level, const Assets& assets);

/// The same a step at a time, for a job that must pause. The level and the assets must outlast it.
class LevelCheck {
 public:
  LevelCheck(const Level& level, const Assets& assets);
  ~LevelCheck();
  LevelCheck(const LevelCheck&) = delete;
  LevelCheck& operator=(const LevelCheck&) = delete;

  /// Does one of its checks, and returns whether that was the last.
  bool step();

  /// Takes all the steps that are left, and gives the problems, once.
  std::vector<Problem> finish();

 private:
  struct Design;
  enum class Next { validate, compile, design, files, nothing };

  const Level& level_;
  const Assets& assets_;
  Next next_ = Next::validate;
  std::unique_ptr<Design> design_;  ///< Null for a level with errors.
  std::vector<Problem> problems_;
};

/// The asset_problems() of a stage's level, without parsing the patterns of its guns again.
std::vector<Problem> asset_problems(const Stage& stage);

}  // namespace kasuri
