#include <bulletml/bulletmlparser.h>
// The next header needs that one, and does not include it.
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <memory>

#include "shared/geometry/angle.hpp"
#include "volley.hpp"

namespace kasuri::testing {
namespace {

class ReferenceRunner;

struct ReferenceGame {
  const Range& range;
  double random = 0;
  int tick = 0;
  std::vector<Fired> fired;
  std::vector<std::unique_ptr<ReferenceRunner>> runners;
};

/// The part that libbulletml leaves to a game.
class ReferenceRunner : public BulletMLRunner {
 public:
  template <class Source>
  ReferenceRunner(Source* source, ReferenceGame& game, Vec2 at, double direction, double speed)
      : BulletMLRunner(source), game_(game), at_(at), direction_(direction), speed_(speed) {}

  void play() {
    if (vanished_) return;
    run();
    at_ = moved_by(at_, kasuri::direction(direction_) * speed_ + drift_);
  }

  double getBulletDirection() override { return direction_; }
  double getAimDirection() override { return game_.range.aim_from(at_); }
  double getBulletSpeed() override { return speed_; }
  double getDefaultSpeed() override { return 1; }
  double getRank() override { return game_.range.rank; }
  double getRand() override { return game_.random; }
  int getTurn() override { return game_.tick; }
  double getBulletSpeedX() override { return drift_.x; }
  double getBulletSpeedY() override { return drift_.y; }
  void doVanish() override { vanished_ = true; }
  void doChangeDirection(double direction) override { direction_ = direction; }
  void doChangeSpeed(double speed) override { speed_ = speed; }
  void doAccelX(double x) override { drift_.x = x; }
  void doAccelY(double y) override { drift_.y = y; }

  void createSimpleBullet(double direction, double speed) override {
    game_.fired.push_back({game_.tick, direction, speed});
  }

  void createBullet(BulletMLState* state, double direction, double speed) override {
    createSimpleBullet(direction, speed);
    game_.runners.push_back(std::make_unique<ReferenceRunner>(state, game_, at_, direction, speed));
  }

 private:
  ReferenceGame& game_;
  Vec2 at_;
  double direction_ = 0;
  double speed_ = 0;
  Vec2 drift_;
  bool vanished_ = false;
};

}  // namespace

std::vector<Fired> reference_shots(const std::string& path, const Range& range, double random) {
  BulletMLParserTinyXML parser(path.c_str());
  parser.build();

  ReferenceGame game{range, random};
  game.runners.push_back(std::make_unique<ReferenceRunner>(&parser, game, range.owner, 180, 0));
  for (game.tick = 1; game.tick <= range.ticks && game.fired.size() < range.enough; ++game.tick) {
    for (std::size_t i = 0, count = game.runners.size(); i < count; ++i) {
      game.runners[i]->play();
    }
  }
  return game.fired;
}

}  // namespace kasuri::testing
