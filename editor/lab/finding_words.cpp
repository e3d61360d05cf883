#include "editor/lab/finding_words.hpp"

#include <fmt/core.h>

#include <cmath>

#include "editor/lab/marks.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/fields.hpp"

namespace kasuri {
namespace {

/// `knight`, or `knight's "sword"`.
std::string party_text(const Party& party) {
  return party.name.empty() ? party.type : fmt::format("{}'s \"{}\"", party.type, party.name);
}

std::string tenths_text(double number) {
  return rounded_text(std::round(number * 10) / 10);
}

std::string hit_headline(const Finding& finding) {
  switch (finding.row.effect) {
    case Effect::damage:
      return "Hit";
    case Effect::bounce:
    case Effect::break_:
      if (finding.bounce && finding.bounce->zone) {
        return fmt::format("Bounced in zone {}", *finding.bounce->zone + 1);
      }
      return "Bounced";
    case Effect::collect:
      return "Collected";
    case Effect::graze:
      return "Grazed";
    case Effect::notify:
      break;
  }
  return "Touched";
}

std::string hit_detail(const Finding& finding) {
  const std::string who = party_text(finding.who);
  const std::string other = party_text(finding.other);
  if (finding.row.detect == Detect::center) {
    return fmt::format(
        "After the move, the centre of {} was within the width of {}, and near "
        "enough in height.",
        who, other);
  }
  if (finding.row.detect == Detect::overlap) {
    return fmt::format("After the move, {} and {} overlapped by {} px.", who, other,
                       rounded_text(-finding.gap));
  }
  if (finding.time == 0) {
    return fmt::format("{} and {} already overlapped as the tick began.", who, other);
  }
  return fmt::format("The hitboxes of {} and {} met {}% of the way through the tick.", who, other,
                     std::lround(finding.time * 100));
}

std::pair<std::string, std::string> words_of(const Finding& finding, const PlayedTick& tick,
                                             const Event* earlier) {
  const std::string who = party_text(finding.who);
  const std::string other = party_text(finding.other);
  switch (finding.reason) {
    case Reason::hit:
      for (const Party* party : {&finding.who, &finding.other}) {
        if (!party->shielded) continue;
        return {"Hit, but shielded",
                fmt::format("{} Nothing hurts {} while a child that shields it lives.",
                            hit_detail(finding), party->type)};
      }
      return {hit_headline(finding), hit_detail(finding)};
    case Reason::too_far:
      if (finding.gap <= 0) return {"Only touching", "Hitboxes must overlap to make contact."};
      return {fmt::format("Too far by {} px", rounded_text(finding.gap)),
              fmt::format("The hitboxes of {} and {} did not meet.", who, other)};
    case Reason::no_row:
      return {"No row applies",
              fmt::format("No row of the collision table brings {} and {} together, so they pass "
                          "through each other.",
                          finding.who.category, finding.other.category)};
    case Reason::no_hitbox: {
      const Party& bare = finding.who.number ? finding.other : finding.who;
      return {"No hitbox on this frame", fmt::format("In {}, {} has no hitbox of the category {}.",
                                                     bare.frame, bare.type, bare.category)};
    }
    case Reason::taken_earlier:
      return {"Taken by an earlier contact",
              fmt::format("They would have met, but this came first: {}.{}",
                          describe(tick.stage, tick.events, *earlier),
                          finding.row.take == Take::first ? " The row takes only the first." : "")};
    case Reason::tunnelled:
      return {"Tunnelled",
              fmt::format("They passed through each other within the tick, at {} px a tick, and "
                          "\"{}\" looks only at its end. \"swept\" would catch this.",
                          rounded_text(length(finding.who.motion - finding.other.motion)),
                          choice_name(finding.row.detect))};
    case Reason::beside_center:
      return {"Clipped the corner",
              fmt::format("They overlap, but \"center\" wants the centre of {} inside the width "
                          "of {}.",
                          who, other)};
    case Reason::warning:
      return {"Only a warning so far",
              "They overlap, but a beam touches nothing until its warning is over."};
    case Reason::stopped:
      return {"The beam was stopped",
              fmt::format("At its full length it would have hit, but something among its \"stops\" "
                          "cut it off {} px short.",
                          tenths_text(finding.gap))};
    case Reason::in_grace:
      return {"In its grace time",
              "They overlap, but nothing hurts an object that has just come back, or that a "
              "trigger protects."};
    case Reason::resting:
      return {"Resting", "A ball on its bar makes no contact until it is launched."};
    case Reason::moving_apart:
      return {"Moving apart",
              fmt::format("They overlap, but {} bounces only while it approaches.", who)};
    case Reason::grazed_before:
      return {"Grazed already", "A pair scores a graze only once."};
    case Reason::met_before:
      return {"Met already", "The row has \"once\", and these two have had their contact."};
    case Reason::passed_over:
      break;
  }
  return {"No contact", "They overlap, but one of them was removed or had not yet begun to move."};
}

}  // namespace

void put_into_words(Finding& finding, const PlayedTick& tick, const Event* earlier) {
  std::tie(finding.headline, finding.detail) = words_of(finding, tick, earlier);
}

void put_phantom_into_words(Finding& finding) {
  finding.headline = "Phantom hit";
  finding.detail += " Their pictures never touched, so to a player it looks like a miss.";
}

std::string pictures_text(const PictureCheck& pictures) {
  if (pictures.gap.distance == 0) return "touching";

  std::string apart = rounded_text(pictures.gap.distance) + " px apart";
  if (!pictures.touch) {
    const bool come_nearer = pictures.least < pictures.gap.distance - 0.1;
    return come_nearer ? fmt::format("{}, and pass {} px clear", apart, tenths_text(pictures.least))
                       : apart + ", and come no nearer";
  }
  if (*pictures.touch == 0) return apart;

  const long ticks = std::lround(std::ceil(std::abs(*pictures.touch)));
  const std::string time = fmt::format("{} {}", ticks, ticks == 1 ? "tick" : "ticks");
  return *pictures.touch > 0 ? fmt::format("{}, and would touch within {}", apart, time)
                             : fmt::format("{}, and touched {} before", apart, time);
}

std::string frame_text(const Parts& parts, FrameId id) {
  if (find_frame(parts, id) == nullptr) return "";

  const auto& [name, clip] = parts.clips[static_cast<std::size_t>(id.clip)];
  return fmt::format("{}, frame {} of {}", name, id.frame + 1, clip.frames.size());
}

std::string slant_text(Vec2 velocity) {
  const double degrees = angle_of({std::abs(velocity.x), -std::abs(velocity.y)});
  const char* vertical = velocity.y > 0 ? "down" : "up";
  if (velocity.x == 0) return fmt::format("straight {}", vertical);
  return fmt::format("{}, {}° {}", vertical, tenths_text(degrees),
                     velocity.x > 0 ? "right" : "left");
}

}  // namespace kasuri
