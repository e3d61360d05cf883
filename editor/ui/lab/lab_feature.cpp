#include <algorithm>
#include <utility>

#include "editor/ui/features.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/lab/bots_page.hpp"
#include "editor/ui/lab/death_overlays.hpp"
#include "editor/ui/lab/lab_overlays.hpp"
#include "editor/ui/lab/logic_page.hpp"
#include "editor/ui/lab/misses_page.hpp"
#include "editor/ui/lab/phase_play.hpp"
#include "editor/ui/lab/predictor.hpp"
#include "editor/ui/lab/requests.hpp"
#include "editor/ui/lab/runs_page.hpp"
#include "editor/ui/lab/sweep_page.hpp"
#include "editor/ui/lab/why_page.hpp"
#include "editor/ui/playtest/play_canvas.hpp"
#include "editor/ui/playtest/play_commands.hpp"
#include "editor/ui/playtest/playtest_panel.hpp"
#include "runtime/replay/replay_file.hpp"
#include "shared/format/files.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/library.hpp"

namespace kasuri {
namespace {

class LabFeature final : public Feature {
 public:
  explicit LabFeature(Editor& editor)
      : editor_(editor), host_(editor), bots_(host_), sweep_(host_) {}

  std::vector<Command> commands() override {
    std::vector<Command> all = play_commands(host_);
    all.push_back({.id = "lab.misses",
                   .label = "Near misses",
                   .menu = Menu::lab,
                   .order = 110,
                   .icon = Icon::target,
                   .run = [this] { show(Page::misses); }});
    all.push_back({.id = "lab.logic",
                   .label = "Counters and triggers",
                   .menu = Menu::lab,
                   .order = 120,
                   .icon = Icon::bolt,
                   .help = "See why a trigger fired in the playtest, or why it did not.",
                   .run = [this] { show(Page::logic); }});
    all.push_back({.id = "lab.bots",
                   .label = "Run bots",
                   .menu = Menu::lab,
                   .order = 200,
                   .icon = Icon::flask,
                   .help = "Let a bot play the level many times.",
                   .run = [this] {
                     show(Page::bots);
                     bots_.run();
                   }});
    all.push_back({.id = "lab.sweep",
                   .label = "Sweep a number",
                   .menu = Menu::lab,
                   .order = 210,
                   .icon = Icon::chart,
                   .help = "Plot the outcome against one number of the level.",
                   .run = [this] { show(Page::sweep); }});
    all.push_back({.id = "lab.runs",
                   .label = "Open players' runs…",
                   .menu = Menu::lab,
                   .order = 220,
                   .icon = Icon::gamepad,
                   .help = "See where playtesters died, from the files that they saved.",
                   .run = [this] { runs_.browse(); }});
    return all;
  }

  std::vector<Panel> panels() override {
    return {{"playtest", "Playtest", Panel::Side::bottom, Icon::history, 50,
             [this] { draw_playtest_panel(host_, timeline_); }},
            {"lab", "Lab", Panel::Side::right, Icon::flask, 600, [this] { draw_lab_panel(); }}};
  }

  void update() override {
    LabRequests& requests = editor_.lab_requests;
    if (const std::optional<int> tick = std::exchange(requests.play_from, std::nullopt)) {
      PlayOptions options;
      options.log.from_tick = std::max(0, *tick);
      host_.start(std::move(options));
    }
    if (wanted_phase) {
      host_.start({.log = {.from_phase = std::exchange(wanted_phase, std::nullopt)}});
    }
    if (const std::optional<Place> place = std::exchange(requests.sweep, std::nullopt);
        place && editor_.document() != nullptr) {
      sweep_.open(*place);
      show(Page::sweep);
    }

    const std::uint64_t document = editor_.document() == nullptr ? 0 : editor_.document()->id();
    if (std::exchange(document_, document) != document) timeline_ = {};

    host_.update();
    bots_.update();
    sweep_.update();
    if (review_.update()) show(Page::runs);
    if (std::exchange(host_.wants_why, false)) show(Page::why);

    Playtest* playtest = host_.playtest();
    if (playtest != nullptr && playtest->blamed_trigger)
      timeline_.focus.explain(std::exchange(playtest->blamed_trigger, std::nullopt));
    if (std::exchange(timeline_.focus.wants_page, false)) {
      show(Page::logic);
      logic_.reveal();
    }
  }

  void draw_dialogs() override { draw_spared_card(review_); }

  /// A replay opens as a level of its own, with its run on the timeline.
  bool open_file(const std::string& path) override {
    if (extension_of(runs_files_at(path).front()) == runs_extension ||
        kind_of_file(path) == DocumentKind::runs) {
      review_.open(path);
      return true;
    }
    if (extension_of(path) != replay_extension) return false;

    Result<Replay> replay = load_replay(path);
    if (!replay) {
      editor_.messages.add(replay.error());
      return true;
    }
    Document& document =
        editor_.workspace
            .open_untitled(flattened(replay->level), join_path(folder_of(path), replay->folder))
            .document;
    document.pin_assets(replay->patterns);
    document.set_assets(assets_of(*replay, path));
    host_.start(
        {{nullptr, replay->start, 0, replay->inputs, {}, replay->player}, "", std::nullopt});
    return true;
  }

  bool escape() override {
    const bool playing = takes_canvas() || host_.opening().active();
    host_.stop();
    return playing;
  }

  bool takes_canvas() const override { return host_.playtest() != nullptr; }
  bool takes_keyboard() const override { return takes_canvas(); }
  std::optional<Live> live_object(std::size_t index) const override {
    return host_.live_object(index);
  }

  void draw_canvas(Canvas& canvas) override {
    if (takes_canvas()) {
      draw_play_canvas(host_, canvas);
      return;
    }

    if (bots_.shows_heat() && page_ != Page::runs) {
      bots_.draw_heat(canvas);
    } else {
      runs_.draw_on(canvas);
    }
    if (const Recording* run = host_.run(); run != nullptr && host_.is_on(lab_setting::trail)) {
      draw_run_trail(canvas, *run, run->first_tick(), run->last_tick());
    }
    if (host_.is_on(lab_setting::predictions, true)) {
      draw_prediction(canvas, predictor_.follow(canvas.document));
      if (predictor_.busy()) editor_.frames.redraw();
    }
  }

  RunsReview& review() { return review_; }

  std::optional<PhaseStart> wanted_phase;

 private:
  enum Page { why, misses, logic, bots, sweep, runs };

  void show(Page page) {
    page_ = page;
    editor_.panels.show("lab");
  }

  void draw_lab_panel() {
    ui::segmented("Lab", page_, {"Why", "Misses", "Logic", "Bots", "Sweep", "Runs"}, -1);
    ImGui::Spacing();
    if (page_ == Page::why) draw_why_page(host_, sliders_);
    if (page_ == Page::misses) misses_.draw(host_);
    if (page_ == Page::logic) logic_.draw(host_, timeline_.focus);
    if (page_ == Page::bots) bots_.draw();
    if (page_ == Page::sweep) sweep_.draw();
    if (page_ == Page::runs) runs_.draw();
  }

  Editor& editor_;
  PlayHost host_;
  RunTimeline timeline_;
  SizeSliders sliders_;
  MissesPage misses_;
  LogicPage logic_;
  BotsPage bots_;
  SweepPage sweep_;
  RunsReview review_{host_};
  RunsPage runs_{review_};
  Predictor predictor_;
  int page_ = Page::why;
  std::uint64_t document_ = 0;
};

LabFeature& lab_of(Editor& editor) {
  const auto is_lab = [](const auto& feature) { return dynamic_cast<LabFeature*>(feature.get()); };
  return *is_lab(*std::ranges::find_if(editor.features.all, is_lab));
}

}  // namespace

void play_from_phase(Editor& editor, PhaseStart from) {
  lab_of(editor).wanted_phase = std::move(from);
  editor.frames.redraw();
}

RunsReview& runs_review_of(Editor& editor) {
  return lab_of(editor).review();
}

std::unique_ptr<Feature> make_lab_feature(Editor& editor) {
  return std::make_unique<LabFeature>(editor);
}

}  // namespace kasuri
