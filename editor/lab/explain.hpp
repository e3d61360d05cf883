#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/lab/picture_check.hpp"
#include "editor/lab/resize.hpp"
#include "runtime/replay/run_log.hpp"

namespace kasuri {

/// Why two objects did or did not make contact.
enum class Reason {
  hit,
  too_far,
  no_row,
  no_hitbox,  ///< One of them has a hitbox for this row on other frames, but not on this one.
  taken_earlier,
  tunnelled,
  beside_center,  ///< They overlap, but `center` wants the centre inside the other's width.
  warning,        ///< One is a beam that has yet to light.
  stopped,        ///< One is a beam that would have reached the other, had nothing cut it short.
  in_grace,
  resting,
  moving_apart,
  grazed_before,
  met_before,  ///< Under a row with `once`.
  passed_over  ///< They overlap, and the rules above do not say why nothing came of it.
};

/// One of two objects, at the moment that is explained.
struct Party : Passage {
  Key key = 0;
  std::string type;
  std::string category;   ///< Of its hitbox.
  Vec2 at;                ///< On the field.
  Shape shape;            ///< With no hitbox, the box of its picture.
  bool shielded = false;  ///< A child kept it from the harm of this hit.
  std::string frame;      ///< "swing, frame 3 of 8"; empty without clips.

  std::optional<std::size_t> number;  ///< Of its hitbox, if it has one.
  std::string name;
  Place hitbox;  ///< Where the level has it.
  std::vector<Measure> measures;
};

struct BounceFacts {
  Vec2 velocity_in;
  Vec2 velocity_out;
  std::optional<std::size_t> zone;
  std::vector<Zone> zones;  ///< Of what it bounced off.
  Rect bar;                 ///< What the zones lie across, before it is turned to `up`.
  Vec2 up = straight_up;
};

/// What one row of the collision table made of two objects.
struct Finding {
  Reason reason = Reason::too_far;
  std::optional<std::size_t> row_index;  ///< Empty for Reason::no_row.
  Row row;
  double time = 0;  ///< The fraction of the tick: that of the contact, or when they were nearest.
  Party who;
  Party other;
  double gap = 0;  ///< Between the outlines; negative when they overlap.
  std::optional<BounceFacts> bounce;
  std::string headline;  ///< "Too far by 0.8 px"
  std::string detail;    ///< A sentence or two.

  // Only the chief finding has these.
  Vec2 nearest_on_who;
  Vec2 nearest_on_other;

  /// For a hit: the least that the gap would come to if both flew straight on for half a second.
  double gap_ahead = 0;

  /// From add_pictures(), if both have one.
  std::optional<PictureCheck> pictures;

  bool both_circles() const { return who.shape.is_circle() && other.shape.is_circle(); }
  double distance() const { return length(who.shape.center - other.shape.center); }

  /// Whether it did harm though the pictures never touched.
  bool is_phantom() const;

  /// What is worth showing: both hitboxes, but of a very large one only the part near the other.
  Rect focus() const;
};

struct Explanation {
  int tick = 0;
  std::vector<Finding> findings;  ///< One for each row that names the pair; the chief one first.

  const Finding& chief() const { return findings.front(); }
};

/// Two objects to explain.
struct Pairing {
  Key a = 0;
  Key b = 0;
  std::optional<std::size_t> row;  ///< The row to put first.
};

/// Explains the tick that follows `before`. Nothing if either object is not there.
std::optional<Explanation> explain(const RunLog& log, const World& before, const Pairing& pair);

/// The same for the tick, of so many after `world`, on which the two make contact or else come
/// nearest.
std::optional<Explanation> explain_encounter(const RunLog& log, World world, const Pairing& pair,
                                             int ticks);

/// Says how the two pictures stood. `stage` is the one that the finding was made on.
void add_pictures(Finding& finding, const Stage& stage, PictureChecker& checker);

/// `before` with everything moved on to the moment of a finding. It is for showing, not playing.
World posed_at(const RunLog& log, const World& before, const Finding& finding);

}  // namespace kasuri
