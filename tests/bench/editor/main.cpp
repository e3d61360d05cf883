// What the editor costs on a huge level. It runs the whole shell with no window, so the figures are
// the CPU time of the editor's own thread, up to the draw lists, and leave out the GL driver.

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "editor/document/arrange.hpp"
#include "editor/ui/shell/shell.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/bare_host.hpp"
#include "tests/support/files.hpp"

namespace kasuri {
namespace {

constexpr Vec2 brick{32, 16};
constexpr int view_columns = 25;
constexpr int view_rows = 40;

double thread_milliseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double heap_mebibytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

/// Blocks of 1,000 bricks, ten to a row and far apart. The file order is shuffled, which is the
/// worst for culling and for sharing.
Level blocks_of_bricks(int blocks) {
  std::vector<Object> objects;
  for (int block = 0; block < blocks; ++block) {
    const Vec2 corner =
        scaled({static_cast<double>(block % 10), std::floor(block / 10.0)}, {1400, 1400});
    for (int cell = 0; cell < view_columns * view_rows; ++cell) {
      const Vec2 place{cell % view_columns + 0.5, std::floor(cell / double{view_columns}) + 0.5};
      objects.push_back(
          {fmt::format("b{}", objects.size()), "brick", corner + scaled(place, brick)});
    }
  }
  std::shuffle(objects.begin(), objects.end(), std::mt19937(1));

  const Level level = with_value(starter_level(), Place() / "field" / "size", Vec2{14000, 14000});
  return {level.root, ObjectList(std::move(objects))};
}

class Session {
 public:
  Session() : shell_(host_, {folder_ / "config", folder_ / "state", folder_.path()}) {}

  explicit Session(int blocks) : Session() {
    open(folder_.write("level.json", write_level(blocks_of_bricks(blocks))));
    look_at({{}, scaled(brick, {view_columns, view_rows})});
    while (!shell_.editor().workspace.current()->check.is_of(document().level())) {
      frame();
    }
  }

  void open(const std::string& path) {
    open_any_file(shell_.editor(), path);
    worst_frame();
  }

  void press_play() { shell_.editor().commands.run("play.start"); }
  bool is_playing() { return shell_.editor().features.have_keyboard(); }
  Document& document() { return *shell_.editor().document(); }
  View& view() { return shell_.editor().workspace.view(); }

  void look_at(Rect area) {
    view() = fitted(view(), area, 30);
    frame();
  }

  /// Its cost in milliseconds, with the autosave and the checks that fall due.
  double frame() {
    const double start = thread_milliseconds();
    host_.time += 1.0 / 60;
    shell_.rest();
    shell_.frame({1600, 1000}, 1);
    return thread_milliseconds() - start;
  }

  double median_frame(const std::function<void(int)>& before) {
    std::vector<double> costs;
    for (int i = 0; i < 301; ++i) {
      before(i);
      costs.push_back(frame());
    }
    std::ranges::sort(costs);
    return costs[costs.size() / 2];
  }

  /// The dearest of the next frames, which are enough to take in all input.
  double worst_frame(int frames = 8) {
    double worst = 0;
    for (int i = 0; i < frames || !shell_.editor().input.empty(); ++i) {
      worst = std::max(worst, frame());
    }
    return worst;
  }

  void point(Vec2 at) {
    shell_.editor().input.push({.kind = InputEvent::Kind::pointer, .at = view().to_screen(at)});
  }

  void button(Vec2 at, bool down) {
    shell_.editor().input.push({.kind = InputEvent::Kind::button,
                                .down = down,
                                .at = view().to_screen(at),
                                .time = host_.time});
  }

  double drag(Vec2 from, Vec2 to) {
    host_.time += 1;
    button(from, true);
    double worst = worst_frame(3);
    for (int step = 1; step <= 40; ++step) {
      point(lerp(from, to, step / 40.0));
      worst = std::max(worst, frame());
    }
    button(to, false);
    return std::max(worst, worst_frame());
  }

  double run(std::string_view command) {
    shell_.editor().commands.run(command);
    return worst_frame();
  }

 private:
  testing::TempFolder folder_;
  testing::BareHost host_;
  Shell shell_;
};

struct FrameCosts {
  double still = 0;
  double panning = 0;
};

FrameCosts frame_costs(int blocks) {
  Session session(blocks);
  session.point({400, 300});
  return {session.median_frame([](int) {}), session.median_frame([&](int frame) {
            session.view().center.x += frame % 20 < 10 ? 2 : -2;
          })};
}

void report_frames() {
  const FrameCosts few = frame_costs(1);
  const FrameCosts many = frame_costs(100);
  fmt::print("A frame with 1,000 objects in view (median)   of 1,000   of 100,000   ratio\n");
  fmt::print("  still     {:39.2f} ms {:9.2f} ms {:7.2f}\n", few.still, many.still,
             many.still / few.still);
  fmt::print("  panning   {:39.2f} ms {:9.2f} ms {:7.2f}\n", few.panning, many.panning,
             many.panning / few.panning);
}

void report_stalls() {
  Session session(100);
  session.look_at({{-300, -300}, {7000, 2800}});
  const auto line = [](std::string_view what, double milliseconds) {
    fmt::print("  {:<44}{:5.1f} ms\n", what, milliseconds);
  };

  fmt::print("\nThe worst frame with 100,000 objects (six frames are 100 ms)\n");
  const double selecting = session.drag({-200, -200}, {6600, 2300});
  line(fmt::format("selecting {} by marquee", session.document().selection().size()), selecting);
  line("dragging them", session.drag({400, 300}, {700, 500}));
  line("autosave and checks, over the next 2 s", session.worst_frame(120));
  line("the 2 s after that, with nothing due", session.worst_frame(120));
  line("undoing", session.run("edit.undo"));
  line("duplicating", session.run("edit.duplicate"));
  line("deleting", session.run("edit.delete"));
}

void report_playtest_start() {
  double worst = 0;
  int most_frames = 0;
  for (const std::string& path : testing::sample_levels()) {
    Session session;
    session.open(path);
    session.press_play();

    int frames = 0;
    double cost = 0;
    for (; !session.is_playing(); ++frames) {
      cost += session.frame();
    }
    worst = std::max(worst, cost + session.frame());
    most_frames = std::max(most_frames, frames);
  }
  fmt::print(
      "\nFrom Play to the first played frame, on the worst sample: {:.1f} ms, after {} frame of "
      "editing\n",
      worst, most_frames);
}

void report_undo_memory() {
  const double empty = heap_mebibytes();
  Document document(blocks_of_bricks(100));
  const double level = heap_mebibytes() - empty;

  for (std::size_t step = 0; step < 1000; ++step) {
    document.apply("Move",
                   with_objects_moved(document.level(), Selection::range(step * 97, 1), {1, 0}));
  }
  const double history = heap_mebibytes() - empty - level;
  fmt::print(
      "\n1,000 undo steps take {:.1f} MiB: {:.1f} copies of the level, which takes {:.1f} MiB\n",
      history, history / level, level);
}

}  // namespace
}  // namespace kasuri

int main() {
  kasuri::report_frames();
  kasuri::report_stalls();
  kasuri::report_playtest_start();
  kasuri::report_undo_memory();
}
