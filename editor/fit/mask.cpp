#include "editor/fit/mask.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <queue>
#include <span>
#include <utility>

namespace kasuri {
namespace {

struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(Cell, Cell) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
};

/// Clockwise from the right: first across the sides, and then across the corners.
constexpr std::array<Cell, 8> neighbours{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

Cell cell_at(const Mask& mask, std::size_t index) {
  return {static_cast<int>(index) % mask.width, static_cast<int>(index) / mask.width};
}

/// Spreads from `open` to each cell for which `take(index)` is true. That must be so only once.
template <class Take>
void flood(const Mask& mask, std::vector<Cell> open, std::span<const Cell> ways, const Take& take) {
  while (!open.empty()) {
    const Cell cell = open.back();
    open.pop_back();
    if (!mask.has(cell.x, cell.y) || !take(mask.index(cell.x, cell.y))) continue;

    for (const Cell way : ways) {
      open.push_back(cell + way);
    }
  }
}

struct Islands {
  std::vector<std::size_t> of_cell;  ///< From 1; 0 for a clear cell.
  std::vector<double> sizes{0};
};

Islands islands_of(const Mask& mask) {
  Islands islands{std::vector<std::size_t>(mask.cells.size())};
  for (std::size_t first = 0; first < mask.cells.size(); ++first) {
    if (mask.cells[first] == 0 || islands.of_cell[first] != 0) continue;

    islands.sizes.push_back(0);
    flood(mask, {cell_at(mask, first)}, neighbours, [&](std::size_t index) {
      if (mask.cells[index] == 0 || islands.of_cell[index] != 0) return false;
      islands.of_cell[index] = islands.sizes.size() - 1;
      ++islands.sizes.back();
      return true;
    });
  }
  return islands;
}

/// The cheapest ways from one cell to all others, by Dijkstra's algorithm.
struct Ways {
  std::vector<std::size_t> order;  ///< From the nearest cell on.
  std::vector<std::size_t> before;
};

Ways ways_from(std::size_t start, const Mask& pieces, const Mask& ground) {
  Ways ways{{}, std::vector<std::size_t>(pieces.cells.size(), start)};
  std::vector<double> costs(pieces.cells.size(), std::numeric_limits<double>::infinity());
  using Reached = std::pair<double, std::size_t>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
  open.emplace(costs[start] = 0, start);

  while (!open.empty()) {
    const auto [cost, index] = open.top();
    open.pop();
    if (cost > costs[index]) continue;

    ways.order.push_back(index);
    for (const Cell way : neighbours) {
      const Cell to = cell_at(pieces, index) + way;
      if (!pieces.has(to.x, to.y)) continue;

      const std::size_t next = pieces.index(to.x, to.y);
      const double rate = pieces.cells[next] != 0 ? 0 : ground.cells[next] != 0 ? 1 : 1000;
      const double total = cost + rate * (way.x != 0 && way.y != 0 ? 1.4 : 1);
      if (total >= costs[next]) continue;

      ways.before[next] = index;
      open.emplace(costs[next] = total, next);
    }
  }
  return ways;
}

}  // namespace

Mask without_holes(Mask mask) {
  std::vector<Cell> rim;
  for (int x = 0; x < mask.width; ++x) {
    rim.insert(rim.end(), {{x, 0}, {x, mask.height - 1}});
  }
  for (int y = 0; y < mask.height; ++y) {
    rim.insert(rim.end(), {{0, y}, {mask.width - 1, y}});
  }

  std::vector<std::uint8_t> filled(mask.cells.size(), 1);
  flood(mask, std::move(rim), std::span(neighbours).first(4), [&](std::size_t index) {
    return mask.cells[index] == 0 && std::exchange(filled[index], std::uint8_t{0}) != 0;
  });
  mask.cells = std::move(filled);
  return mask;
}

std::vector<double> depths_of(const Mask& mask) {
  std::vector<double> depths(mask.cells.size());
  const double diagonal = length(mask.cell);
  const auto through = [&](int x, int y, double step) {
    return mask.at(x, y) ? depths[mask.index(x, y)] + step : step / 2;
  };

  // This is a chamfer transform: one pass from the top left, and one back.
  for (const int way : {1, -1}) {
    for (int y = way > 0 ? 0 : mask.height - 1; y >= 0 && y < mask.height; y += way) {
      for (int x = way > 0 ? 0 : mask.width - 1; x >= 0 && x < mask.width; x += way) {
        if (!mask.at(x, y)) continue;

        const double found =
            std::min({through(x - way, y, mask.cell.x), through(x, y - way, mask.cell.y),
                      through(x - 1, y - way, diagonal), through(x + 1, y - way, diagonal)});
        double& depth = depths[mask.index(x, y)];
        depth = way > 0 ? found : std::min(depth, found);
      }
    }
  }
  return depths;
}

Mask coarser(const Mask& mask) {
  Mask half{mask.origin, mask.cell * 2, (mask.width + 1) / 2, (mask.height + 1) / 2, {}};
  for (int y = 0; y < mask.height; y += 2) {
    for (int x = 0; x < mask.width; x += 2) {
      const bool any =
          mask.at(x, y) || mask.at(x + 1, y) || mask.at(x, y + 1) || mask.at(x + 1, y + 1);
      half.cells.push_back(any ? 1 : 0);
    }
  }
  return half;
}

Mask joined(Mask pieces, const Mask& ground, double toll) {
  const Islands islands = islands_of(pieces);
  if (islands.sizes.size() <= 2) return pieces;

  const auto largest =
      static_cast<std::size_t>(std::ranges::max_element(islands.sizes) - islands.sizes.begin());
  const auto start = static_cast<std::size_t>(std::ranges::find(islands.of_cell, largest) -
                                              islands.of_cell.begin());
  const Ways ways = ways_from(start, pieces, ground);

  std::vector<std::uint8_t> is_reached(islands.sizes.size());
  std::vector<std::uint8_t> is_kept(islands.sizes.size());
  std::vector<std::uint8_t> is_bridge(pieces.cells.size());
  std::vector<double> clear_cells(pieces.cells.size());  // On the way to each cell.
  is_bridge[start] = 1;
  for (const std::size_t index : ways.order) {
    clear_cells[index] = clear_cells[ways.before[index]] + (ground.cells[index] == 0 ? 1 : 0);
    const std::size_t island = islands.of_cell[index];
    if (island == 0 || std::exchange(is_reached[island], std::uint8_t{1}) != 0) continue;

    const double price = toll * (0.03 * islands.sizes[largest] + clear_cells[index]);
    const bool is_barred = toll >= 1 && clear_cells[index] > 0;
    if (island != largest && (is_barred || islands.sizes[island] < price)) continue;

    is_kept[island] = 1;
    for (std::size_t on = index; is_bridge[on] == 0; on = ways.before[on]) {
      is_bridge[on] = 1;
    }
  }

  for (std::size_t index = 0; index < pieces.cells.size(); ++index) {
    pieces.cells[index] = is_bridge[index] | is_kept[islands.of_cell[index]];
  }
  return pieces;
}

std::vector<Vec2> outline_of(const Mask& mask) {
  const auto first = std::ranges::find_if(mask.cells, [](std::uint8_t cell) { return cell != 0; });
  if (first == mask.cells.end()) return {};

  // From a corner of the grid, for each way to go: the cell that lies ahead and to the right.
  constexpr std::array<Cell, 4> ahead{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
  const Cell start = cell_at(mask, static_cast<std::size_t>(first - mask.cells.begin()));
  std::vector<Vec2> points;
  Cell at = start;
  std::size_t way = 0;
  const auto add = [&](Cell towards, double share) {
    const Vec2 point = mask.corner(at.x + towards.x * share, at.y + towards.y * share);
    if (points.empty() || points.back() != point) points.push_back(point);
  };

  do {
    at = at + neighbours[way];
    const std::size_t leftward = (way + 3) % 4;
    const bool left = mask.at(at.x + ahead[leftward].x, at.y + ahead[leftward].y);
    const bool right = mask.at(at.x + ahead[way].x, at.y + ahead[way].y);
    if (left && !right) {
      add(neighbours[way], -0.5);
      add(neighbours[leftward], 0.5);
    } else if (left || !right) {
      add({}, 0);
    }
    way = left ? leftward : right ? way : (way + 1) % 4;
  } while (at != start);
  return points;
}

std::vector<Vec2> hull_of(const Mask& mask) {
  // The rows come sorted, so each half of Andrew's monotone chain takes one pass.
  std::vector<Vec2> hull;
  for (const int way : {1, -1}) {
    const std::size_t fixed = hull.size();
    const auto add = [&](Vec2 point) {
      while (hull.size() >= fixed + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    };

    for (int y = way > 0 ? 0 : mask.height; y >= 0 && y <= mask.height; y += way) {
      for (int x = way > 0 ? mask.width - 1 : 0; x >= 0 && x < mask.width; x -= way) {
        if (!mask.at(x, y) && !mask.at(x, y - 1)) continue;
        add({x + (way > 0 ? 1.0 : 0.0), static_cast<double>(y)});
        break;
      }
    }
  }

  for (Vec2& point : hull) {
    point = mask.corner(point.x, point.y);
  }
  return hull;
}

}  // namespace kasuri
