#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <span>

#include "editor/exchange/plain_sheet/grid.hpp"

// Each axis of a sheet is summed into a profile, and every way to divide it evenly is tried against
// that. A division holds if its lines cut through no drawing, or, where frames fill their cells, if
// the picture jumps at each of its lines.

namespace kasuri::sprites {
namespace {

constexpr int smallest_cell = 4;

/// For each column, or each row, of a sheet.
struct Profile {
  std::vector<double> ink;     ///< How many of its pixels are not background.
  std::vector<double> joined;  ///< How many of those have ink before them too.
  std::vector<double> change;  ///< How far its colours are from those before them.

  explicit Profile(int length)
      : ink(static_cast<std::size_t>(length)), joined(ink.size()), change(ink.size()) {}

  int length() const { return static_cast<int>(ink.size()); }
};

/// One way to divide an axis.
struct Division {
  int count = 1;
  int side = 0;
  bool alike = true;  ///< Neighbouring cells have their ink in much the same places.
};

std::span<const double> part_of(const std::vector<double>& values, int start, int length) {
  return std::span(values).subspan(static_cast<std::size_t>(start),
                                   static_cast<std::size_t>(length));
}

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Across, and then down. A sheet with no clear pixel has the colour of its corner for background.
std::array<Profile, 2> profiles_of(const Image& sheet) {
  const bool has_alpha =
      std::ranges::any_of(sheet.pixels, [](Color color) { return color.a == 0; });
  const Color corner = sheet.at(0, 0);
  const auto is_ink = [&](Color color) { return has_alpha ? color.a >= 16 : color != corner; };

  const auto add = [&](Profile& profile, int at, Color color, Color before) {
    const auto i = static_cast<std::size_t>(at);
    if (is_ink(color)) ++profile.ink[i];
    if (is_ink(color) && is_ink(before)) ++profile.joined[i];
    if (color.a == 0 && before.a == 0) return;
    profile.change[i] += std::abs(color.r - before.r) + std::abs(color.g - before.g) +
                         std::abs(color.b - before.b) + std::abs(color.a - before.a);
  };

  std::array profiles{Profile(sheet.width), Profile(sheet.height)};
  for (int y = 0; y < sheet.height; ++y) {
    for (int x = 0; x < sheet.width; ++x) {
      add(profiles[0], x, sheet.at(x, y), sheet.at(std::max(x - 1, 0), y));
      add(profiles[1], y, sheet.at(x, y), sheet.at(x, std::max(y - 1, 0)));
    }
  }
  return profiles;
}

/// Whether the margin and the spacing are blank, and the lines cut through next to nothing.
bool lies_in_gaps(const Profile& profile, Division division, int margin, int spacing) {
  if (sum_of(part_of(profile.ink, 0, margin)) > 0) return false;
  if (sum_of(part_of(profile.ink, profile.length() - margin, margin)) > 0) return false;

  int filled = 0;
  double cut_through = 0;
  for (int i = 0; i < division.count; ++i) {
    const int start = margin + i * (division.side + spacing);
    if (i > 0 && sum_of(part_of(profile.ink, start - spacing, spacing)) > 0) return false;
    if (i > 0) cut_through += profile.joined[static_cast<std::size_t>(start)];

    // Blank cells are at the end, if anywhere. One before that shows that the cells are too small.
    if (sum_of(part_of(profile.ink, start, division.side)) == 0) continue;
    if (filled++ != i) return false;
  }
  if (division.count == 1) return true;

  const double usual = sum_of(profile.joined) / profile.length();
  return filled > 1 && cut_through / (filled - 1) <= 0.1 * usual;
}

/// Whether the picture changes far more at every line than within the cells.
bool lies_on_seams(const Profile& profile, Division division) {
  double weakest = profile.change[static_cast<std::size_t>(division.side)];
  double at_lines = 0;
  for (int line = division.side; line < profile.length(); line += division.side) {
    weakest = std::min(weakest, profile.change[static_cast<std::size_t>(line)]);
    at_lines += profile.change[static_cast<std::size_t>(line)];
  }
  const double within = (sum_of(profile.change) - at_lines) / (profile.length() - division.count);
  return weakest > 0 && weakest > 3 * within;
}

bool cells_are_alike(const Profile& profile, Division division, int margin, int spacing) {
  double shared = 0;
  double either = 0;
  const int step = division.side + spacing;
  for (int at = margin + step; at < profile.length() - margin; ++at) {
    const double here = profile.ink[static_cast<std::size_t>(at)];
    const double before = profile.ink[static_cast<std::size_t>(at - step)];
    shared += std::min(here, before);
    either += std::max(here, before);
  }
  return shared >= 0.4 * either;
}

std::vector<Division> divisions_of(const Profile& profile, int margin, int spacing, bool by_seams) {
  std::vector<Division> divisions;
  const int span = profile.length() - 2 * margin + spacing;
  for (int count = 1; count == 1 || span / count - spacing >= smallest_cell; ++count) {
    Division division{count, span / count - spacing};
    if (span % count != 0 || division.side < 1) continue;

    const bool holds = by_seams ? count == 1 || lies_on_seams(profile, division)
                                : lies_in_gaps(profile, division, margin, spacing);
    if (!holds) continue;

    division.alike = cells_are_alike(profile, division, margin, spacing);
    divisions.push_back(division);
  }
  return divisions;
}

/// More frames are likelier than fewer, and square ones than long ones. A head and its body may
/// have a gap between them too, but they are not alike, and so do not make up for a long cell.
double merit_of(Division across, Division down) {
  const double length = std::abs(std::log(static_cast<double>(across.side) / down.side));
  const bool splits_unlike = !(across.side < down.side ? across : down).alike;
  return std::log(across.count * down.count) - length * (splits_unlike ? 1.2 : 0.3);
}

}  // namespace

SheetGrid propose_grid(const Image& sheet) {
  constexpr std::array<std::array<int, 2>, 8> gutters{
      {{0, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}, {2, 2}, {0, 4}, {2, 4}}};

  const auto [across, down] = profiles_of(sheet);
  SheetGrid best{sheet.width, sheet.height};
  double best_merit = merit_of({1, sheet.width}, {1, sheet.height});

  // A grid with gutters has to be clearly better, since a gap within a cell looks just like one.
  const auto try_grids = [&](int margin, int spacing, bool by_seams) {
    const std::vector<Division> rows = divisions_of(down, margin, spacing, by_seams);
    for (const Division column : divisions_of(across, margin, spacing, by_seams)) {
      for (const Division row : rows) {
        const auto cells =
            static_cast<std::size_t>(column.count) * static_cast<std::size_t>(row.count);
        const double merit = merit_of(column, row) - (spacing > 0 ? 0.15 : 0);
        if (spacing > 0 && (cells < 3 || !column.alike || !row.alike)) continue;
        if (cells == 1 || cells > limits::art_frames || merit <= best_merit) continue;

        best = {column.side, row.side, margin, spacing};
        best_merit = merit;
      }
    }
  };

  // Seams are looked for only in an opaque picture: the outline of any drawing is one too.
  const bool has_gaps = std::ranges::any_of(sheet.pixels, [](Color color) { return color.a == 0; });
  for (const auto [margin, spacing] : gutters) {
    try_grids(margin, spacing, false);
  }
  if (!has_gaps && best == SheetGrid{sheet.width, sheet.height}) try_grids(0, 0, true);
  return best;
}

}  // namespace kasuri::sprites
