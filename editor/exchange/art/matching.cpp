#include "editor/exchange/art/matching.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <map>
#include <utility>

namespace kasuri::sprites {
namespace {

using FrameMatches = std::vector<std::optional<std::size_t>>;

/// Past this many pairs of frames, likeness takes too long, and order alone decides.
constexpr std::size_t most_pairs_compared = 250'000;

/// From 0, for nothing in common, to 1. Outlines count for more than colours.
double likeness(const Look& a, const Look& b) {
  int difference = 0;
  int most = 0;
  for (std::size_t i = 0; i < a.coarse.size(); i += 2) {
    difference += 2 * std::abs(a.coarse[i] - b.coarse[i]);
    difference += std::abs(a.coarse[i + 1] - b.coarse[i + 1]);
    most += 3 * std::max(a.coarse[i], b.coarse[i]);
  }
  return most == 0 ? 0 : 1 - static_cast<double>(difference) / most;
}

/// The pairs, in order on both sides, whose worth is greatest in sum, by Needleman and Wunsch. A
/// pair of no worth is never made. Of equal choices, those nearest in number win.
FrameMatches align(std::size_t olds, std::size_t news,
                   const std::function<double(std::size_t, std::size_t)>& worth) {
  enum Move : std::uint8_t { pair, skip_old, skip_new };
  std::vector<Move> moves(olds * news);
  std::vector<double> above(news + 1);
  std::vector<double> row(news + 1);

  for (std::size_t i = 0; i < olds; ++i) {
    for (std::size_t j = 0; j < news; ++j) {
      const double gain = worth(i, j);
      const double paired = above[j] + gain - 1e-7 * static_cast<double>(i > j ? i - j : j - i);
      Move& move = moves[i * news + j];
      move = above[j + 1] >= row[j] ? skip_old : skip_new;
      row[j + 1] = std::max(above[j + 1], row[j]);
      if (gain <= 0 || paired <= row[j + 1]) continue;

      move = pair;
      row[j + 1] = paired;
    }
    std::swap(above, row);
  }

  FrameMatches matches(news);
  for (std::size_t i = olds, j = news; i > 0 && j > 0;) {
    const Move move = moves[(i - 1) * news + j - 1];
    if (move != skip_new) --i;
    if (move != skip_old) --j;
    if (move == pair) matches[j] = i;
  }
  return matches;
}

}  // namespace

Look look_of(Image picture) {
  Look look;
  std::array<std::int64_t, 2 * Look::side * Look::side> sums{};
  std::array<std::int64_t, Look::side * Look::side> counts{};
  const auto part = [](int at, int length) {
    return static_cast<std::size_t>(at) * Look::side / static_cast<std::size_t>(length);
  };

  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      Color& color = picture.at(x, y);
      if (color.a == 0) color = no_color;

      const std::size_t i = part(y, picture.height) * Look::side + part(x, picture.width);
      ++counts[i];
      sums[2 * i] += color.a;
      sums[2 * i + 1] += (color.r + color.g + color.b) * color.a / (3 * 255);
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    look.coarse[i] = static_cast<std::uint8_t>(sums[i] / std::max<std::int64_t>(counts[i / 2], 1));
  }

  const Area drawn = visible_area(picture);
  look.drawing = hash_of(cut(picture, drawn)) | 1U;
  if (!drawn.empty()) look.corner = {drawn.x - picture.width / 2.0, drawn.y - picture.height / 2.0};
  return look;
}

std::optional<Vec2> common_shift(const Looks& before, const Looks& after) {
  std::map<std::pair<double, double>, int> votes;
  for (const Look* old : before) {
    for (const Look* look : after) {
      const Vec2 shift = look->corner - old->corner;
      if (old->drawing != 0 && old->drawing == look->drawing) ++votes[{shift.x, shift.y}];
    }
  }
  if (votes.empty()) return std::nullopt;

  const auto most = std::ranges::max_element(votes, {}, [](auto& entry) { return entry.second; });
  return Vec2{most->first.first, most->first.second};
}

FrameMatches match_frames(const Looks& before, const Looks& after) {
  const auto same = [&](std::size_t i, std::size_t j) { return before[i]->is_same_as(*after[j]); };
  const bool compares = before.size() * after.size() <= most_pairs_compared;
  const auto alike = [&](std::size_t i, std::size_t j) {
    return compares ? likeness(*before[i], *after[j]) : 0;
  };

  const FrameMatches in_order = align(before.size(), after.size(), same);
  FrameMatches matches = in_order;
  std::vector<bool> taken(before.size());
  const auto note_taken = [&] {
    for (const auto& match : matches) {
      if (match) taken[*match] = true;
    }
  };

  // Gives each frame that has no match the old one that is worth most, if any is worth anything.
  const auto match_anywhere = [&](const auto& worth) {
    note_taken();
    for (std::size_t j = 0; j < after.size(); ++j) {
      if (matches[j]) continue;

      double best = 0;
      for (std::size_t i = 0; i < before.size(); ++i) {
        const double gain = worth(i, j);
        if (gain > best) matches[j] = i;
        best = std::max(best, gain);
      }
      if (matches[j]) taken[*matches[j]] = true;
    }
  };

  // Frames that were moved, and then copies.
  match_anywhere([&](std::size_t i, std::size_t j) { return !taken[i] && same(i, j) ? 1.0 : 0.0; });
  match_anywhere([&](std::size_t i, std::size_t j) { return same(i, j) ? 1.0 : 0.0; });

  // Frames that were redrawn in their places, between those that stayed in order.
  const FrameMatches redrawn =
      align(before.size(), after.size(), [&](std::size_t i, std::size_t j) {
        if (in_order[j] == i) return 1e4;
        return matches[j] || taken[i] ? 0 : 0.05 + alike(i, j);
      });
  for (std::size_t j = 0; j < after.size(); ++j) {
    if (!matches[j]) matches[j] = redrawn[j];
  }

  // Frames that were both moved and touched up.
  match_anywhere([&](std::size_t i, std::size_t j) { return taken[i] ? 0 : alike(i, j) - 0.8; });
  return matches;
}

}  // namespace kasuri::sprites
