#pragma once

#include <cstdint>
#include <vector>

#include "runtime/scene/world_picture.hpp"
#include "runtime/sim/event.hpp"

namespace kasuri {

/// Particles, hit flashes, clips for dying and rising scores. They only look at a game, have
/// randomness of their own, and are timed in its ticks, so that they pause and slow down with it.
class Effects {
 public:
  void watch(const Stage& stage, const World& world, const Events& events);
  void clear();

  /// For WorldLook. They last until the next call.
  std::span<const HitFlash> flashes(double tick);

  /// What lies behind the objects, and what lies before them. `view` is on the field.
  void draw_behind(DrawList& list, Pictures& pictures, const Stage& stage, double tick) const;
  void draw(DrawList& list, Pictures& pictures, Rect view, double tick) const;

  std::size_t particle_count() const { return particles_.size(); }

 private:
  struct Particle {
    enum class Form { spark, shard, glow, ring, score, trail };

    Form form = Form::spark;
    Vec2 at;
    Vec2 travel;  ///< How far it gets in all.
    double size = 4;
    double life = 20;
    Color color;
    int score = 0;
    double delay = 0;
    double born = 0;
  };

  /// An object that is gone, while its clip for dying plays.
  struct Dying {
    std::uint32_t kind = 0;
    Vec2 at;
    double angle = 0;
    int born = 0;
    std::int64_t life = 0;
    Flip flip = Flip::none;
  };

  struct Hit {
    Key key = 0;
    int tick = 0;
    double strength = 1;
  };

  double chance();
  void add(Particle particle);
  void sparks(Vec2 at, int count, double reach, Color color);
  void flash(const Kind& kind, Key key);
  void destroy(const Kind& kind, const Detail& detail);
  void touch(const Stage& stage, const Event& event, const Detail& detail);
  void leave_trails(const Stage& stage, const World& world);
  static void draw_particle(DrawList& list, Pictures& pictures, const Particle& particle,
                            double tick);

  std::vector<Particle> particles_;
  std::vector<Dying> dying_;
  std::vector<Hit> hits_;
  std::vector<HitFlash> flashes_;
  int tick_ = 0;
  int life_lost_ = -1000;
  std::uint64_t draws_ = 0;
};

}  // namespace kasuri
