#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/exchange/import/formats.hpp"
#include "editor/exchange/import/names.hpp"
#include "editor/exchange/import/notes.hpp"
#include "editor/exchange/lbreakout/set.hpp"
#include "editor/exchange/lbreakout/types.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr Vec2 brick_size{40, 20};
constexpr char32_t growing_brick = '!';
constexpr char32_t random_bonus = '?';
constexpr std::u32string_view plain_bricks = U"defghijk";
constexpr std::u32string_view unbreakable_bricks = U"E#@";

struct BrickCell {
  int row = 0;
  int column = 0;

  bool on_grid() const {
    return row >= 0 && row < LBreakoutLevel::rows && column >= 0 &&
           column < LBreakoutLevel::columns;
  }
  char32_t in(const LBreakoutLevel::Grid& grid) const {
    return grid[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
  }

  /// One of some letters, which differs from cell to cell.
  char32_t pick(std::u32string_view letters) const {
    return letters[static_cast<std::size_t>(row * 3 + column) % letters.size()];
  }
};

bool is_empty_cell(char32_t letter) {
  return letter == '.' || letter == ' ';
}

std::string quoted_letter(char32_t letter) {
  std::string text;
  append_utf8(text, letter);
  return in_quotes(text);
}

Value drop_of(std::string_view type) {
  return Value::record({{"type", type}});
}

/// The bricks that grow around a cell, but never off the grid.
std::vector<Value> growth_around(BrickCell cell) {
  std::vector<Value> drops;
  for (const int down : {-1, 0, 1}) {
    for (const int across : {-1, 0, 1}) {
      const BrickCell next{cell.row + down, cell.column + across};
      if ((down == 0 && across == 0) || !next.on_grid()) continue;

      const char32_t colour = BrickCell{down + 1, across + 1}.pick(plain_bricks);
      drops.push_back(drop_of(lbreakout::brick_type(colour))
                          .with("offset", Vec2{across * brick_size.x, down * brick_size.y})
                          .with("if_free", true));
    }
  }
  return drops;
}

const Value& random_drop() {
  static const Value overrides = [] {
    std::vector<Value> drops;
    for (const char32_t bonus : lbreakout::random_bonuses) {
      drops.push_back(drop_of(lbreakout::bonus_type(bonus))
                          .with("chance", 1.0 / lbreakout::random_bonuses.size()));
    }
    return Value::record({{"drops", Value::list(std::move(drops))}, {"drop_mode", "one"}});
  }();
  return overrides;
}

/// What a brick leaves, where that differs from its type.
Value brick_overrides(BrickCell cell, char32_t brick, char32_t bonus) {
  // One list of drops cannot both grow every brick and draw one bonus.
  if (bonus == random_bonus && brick != growing_brick) return random_drop();
  if (bonus == random_bonus) bonus = cell.pick(lbreakout::random_bonuses);

  std::vector<Value> drops;
  if (brick == growing_brick) drops = growth_around(cell);

  const std::string_view type = lbreakout::bonus_type(bonus);
  if (!type.empty()) drops.push_back(drop_of(type));
  if (drops.empty() || (drops.size() == 8 && type.empty())) return {};
  return Value::record({{"drops", Value::list(std::move(drops))}});
}

void note_bonus(char32_t brick, char32_t bonus, ImportNotes& notes, const std::string& where) {
  if (is_empty_cell(bonus)) return;

  if (lbreakout::brick_type(brick).empty()) {
    notes.add("a bonus with no brick over it is left out", where);
  } else if (const std::string_view name = lbreakout::lost_bonus_name(bonus); !name.empty()) {
    notes.add(fmt::format("the {} bonus has no counterpart, and is left out", name), where);
  } else if (bonus == random_bonus && brick == growing_brick) {
    notes.add("a random bonus in a growing brick is the same on every run", where);
  } else if (bonus != random_bonus && lbreakout::bonus_type(bonus).empty()) {
    notes.add(fmt::format("the unknown bonus {} is left out", quoted_letter(bonus)), where);
  }
}

Level brick_level(const LBreakoutLevel& source, std::size_t number, ImportNotes& notes) {
  const std::string where = fmt::format("level {}", number);
  std::vector<Object> bricks;
  bool can_be_cleared = false;
  if (source.may_be_garbled) {
    notes.add(
        "a name is not UTF-8, and is read as Windows-1252; if it comes out wrong, save the set as "
        "UTF-8",
        where);
  }

  for (int index = 0; index < LBreakoutLevel::rows * LBreakoutLevel::columns; ++index) {
    const BrickCell cell{index / LBreakoutLevel::columns, index % LBreakoutLevel::columns};
    const char32_t brick = cell.in(source.bricks);
    note_bonus(brick, cell.in(source.bonuses), notes, where);

    const std::string_view type = lbreakout::brick_type(brick);
    if (type.empty()) {
      if (!is_empty_cell(brick)) {
        notes.add(fmt::format("the unknown brick {} is left out", quoted_letter(brick)), where);
      }
      continue;
    }

    can_be_cleared = can_be_cleared || unbreakable_bricks.find(brick) == std::u32string_view::npos;
    bricks.push_back({fmt::format("r{}c{}", cell.row + 1, cell.column + 1), std::string(type),
                      scaled({cell.column + 0.5, cell.row + 0.5}, brick_size),
                      brick_overrides(cell, brick, cell.in(source.bonuses))});
  }

  Level level = with_value(lbreakout::empty_level(),
                           Place() / "types" / lbreakout::brick_type(growing_brick) / "drops",
                           Value::list(growth_around({1, 1})));
  level.root =
      level.root.with("name", source.name.empty() ? fmt::format("Level {}", number) : source.name);
  if (!source.author.empty()) level.root = level.root.with("author", source.author);
  if (!can_be_cleared) {
    // Such levels are mostly pictures or messages, so they are given a moment to be seen.
    notes.add("a level with no breakable brick is won after three seconds", where);
    level.root = level.root.with("win", Value::record({{"survive", 180}}));
  }
  level.objects = level.objects.inserted(0, std::move(bricks));
  return level;
}

/// In the order of their first levels.
std::string set_authors(const std::vector<LBreakoutLevel>& levels) {
  constexpr std::size_t most_named = 4;

  std::vector<std::string> authors;
  std::string text;
  for (const LBreakoutLevel& level : levels) {
    const bool known = std::find(authors.begin(), authors.end(), level.author) != authors.end();
    if (known || level.author.empty()) continue;
    if (authors.size() == most_named) return text + " and others";

    text += (authors.empty() ? "" : ", ") + level.author;
    authors.push_back(level.author);
  }
  return text;
}

}  // namespace

Task<Result<Import>> import_lbreakout(std::string bytes, std::string path, std::string name) {
  const auto levels = parse_lbreakout(std::move(bytes), path);
  if (!levels) co_return tl::make_unexpected(levels.error());

  const std::string stem = plain_name(name, "levels");
  const std::size_t digits = std::max<std::size_t>(std::to_string(levels->size()).size(), 2);
  Import import;
  Pack pack{.title = name, .author = set_authors(*levels)};
  ImportNotes notes;

  for (const LBreakoutLevel& level : *levels) {
    co_yield {import.levels.size(), levels->size()};
    const std::size_t number = import.levels.size() + 1;
    pack.levels.push_back(fmt::format("{}-{:0{}}.json", stem, number, digits));
    import.levels.push_back({pack.levels.back(), brick_level(level, number, notes)});
  }

  import.pack = std::move(pack);
  import.pack_file = stem + pack_extension;
  import.notes = notes.as_warnings(path);
  co_return import;
}

}  // namespace kasuri
