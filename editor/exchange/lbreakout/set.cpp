#include "editor/exchange/lbreakout/set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "shared/text/encoding.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

std::string_view without_blanks(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

/// In Western text, few of the letters are accented.
bool looks_eastern(std::string_view line) {
  const std::u32string letters = code_points(line);
  const auto is_accented = [](char32_t letter) { return letter >= 0x80; };
  return 3 * std::ranges::count_if(letters, is_accented) > std::ssize(letters);
}

/// After an error, every line reads as empty.
class SetReader {
 public:
  SetReader(std::string_view text, bool has_windows_1252, const std::string& file)
      : rest_(text), has_windows_1252_(has_windows_1252), file_(file) {}

  Result<std::vector<LBreakoutLevel>> read() {
    std::vector<LBreakoutLevel> levels;
    skip_empty_lines();
    if (rest_.starts_with("Version:")) next_line();

    for (skip_empty_lines(); !rest_.empty() && !error_; skip_empty_lines()) {
      if (levels.size() == limits::lbreakout_levels) {
        fail("limit", fmt::format("has more than {} levels", limits::lbreakout_levels));
      }
      ++level_;
      expect("Level:");

      LBreakoutLevel& level = levels.emplace_back();
      for (std::string* text : {&level.author, &level.name}) {
        const std::string_view line = next_line();
        *text = without_blanks(line);
        level.may_be_garbled |= has_windows_1252_ && looks_eastern(line);
      }
      read_grid("Bricks:", level.bricks);
      read_grid("Bonus:", level.bonuses);
    }

    if (levels.empty()) fail("bad-set", "has no level in it");
    if (error_) return tl::make_unexpected(std::move(*error_));
    return levels;
  }

 private:
  void fail(const char* code, std::string message) {
    if (!error_) error_ = failure(code, file_, std::move(message), std::max(line_, 1), 1).value();
  }

  std::string_view next_line() {
    if (rest_.empty()) fail("bad-set", fmt::format("the file is cut off within level {}", level_));
    if (error_) return {};

    const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++line_;

    // A row of bonuses can be made of these characters too, but has no space.
    if (line.starts_with("<<<<<<< ")) {
      fail("merge-conflict", "has a merge conflict marker; resolve the conflict first");
    }
    return line;
  }

  /// Also the end-of-file mark that DOS editors leave.
  void skip_empty_lines() {
    while (!rest_.empty() && !error_ &&
           rest_.find_first_not_of(" \t\x1a") >= rest_.find_first_of("\r\n")) {
      next_line();
    }
  }

  void expect(const std::string& word) {
    skip_empty_lines();
    const std::string_view line = without_blanks(next_line().substr(0, 40));
    if (line == word || error_) return;
    fail("bad-set",
         fmt::format("expected \"{}\" for level {}, but found {}", word, level_, in_quotes(line)));
  }

  void read_grid(const std::string& heading, LBreakoutLevel::Grid& grid) {
    expect(heading);
    for (std::size_t row = 0; row < grid.size() && !error_; ++row) {
      const std::u32string line = code_points(next_line());
      if (line.size() >= LBreakoutLevel::columns) {
        std::copy_n(line.begin(), LBreakoutLevel::columns, grid[row].begin());
      } else if (line.starts_with(U"Bonus:") || line.starts_with(U"Level:")) {
        fail("bad-set", fmt::format("level {} has {} rows under \"{}\", but needs {}", level_, row,
                                    heading, grid.size()));
      } else {
        fail("bad-set", fmt::format("{}this row of level {} has {} cells, but needs {}",
                                    rest_.empty() ? "the file is cut off: " : "", level_,
                                    line.size(), LBreakoutLevel::columns));
      }
    }
  }

  std::string_view rest_;
  bool has_windows_1252_ = false;
  const std::string& file_;
  int line_ = 0;
  int level_ = 0;
  std::optional<Problem> error_;
};

}  // namespace

Result<std::vector<LBreakoutLevel>> parse_lbreakout(std::string bytes, const std::string& file) {
  if (bytes.size() > limits::lbreakout_bytes) {
    return failure("limit", file,
                   fmt::format("is larger than {} MiB, the limit for a level set",
                               limits::lbreakout_bytes >> 20U));
  }

  const auto text = decode_text(std::move(bytes));
  if (!text) {
    return failure("encoding", file, "is in an encoding that cannot be read; save it as UTF-8");
  }

  // Old sets are in Latin-1, and one set can have lines of both kinds.
  const std::string mended = with_strays_as_windows_1252(*text);
  return SetReader(mended, mended != *text, file).read();
}

}  // namespace kasuri
