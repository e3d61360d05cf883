#include "editor/ui/workbench/workbench.hpp"

#include <utility>

#include "editor/ui/workbench/bench_commands.hpp"
#include "editor/ui/workbench/film_strip.hpp"
#include "editor/ui/workbench/hitbox_panel.hpp"
#include "editor/ui/workbench/large_view.hpp"

namespace kasuri {
namespace {

class WorkbenchFeature final : public Workbench {
 public:
  explicit WorkbenchFeature(Editor& editor)
      : editor_(editor),
        bench_(editor),
        tracing_(bench_),
        picture_(bench_),
        film_strip_(bench_),
        clips_(bench_) {}

  std::vector<Command> commands() override;

  std::vector<Panel> panels() override {
    return {{panel_id, "Workbench", Panel::Side::right, Icon::wrench, 150, [this] {
               if (!shows()) return;
               bench_.follow();
               draw_hitbox_panel(bench_, tracing_);
             }}};
  }

  void update() override;
  bool escape() override;

  void draw_dialogs() override {
    tracing_.end_frame();
    forms::finish_drag(bench_.memory, editor_.document());
    bench_.memory.names.draw(editor_);
  }

  bool takes_canvas() const override {
    const Document* document = editor_.document();
    return document != nullptr && document->id() == document_;
  }
  bool takes_keyboard() const override { return takes_canvas(); }

  void draw_clips() override {
    bench_.follow();
    clips_.draw();
  }

  void draw_picture(Rect area) override {
    bench_.follow();
    picture_.draw(area, tracing_.preview());
  }

  void draw_film_strip() override {
    bench_.follow();
    film_strip_.draw();
  }

  float film_strip_height() const override { return workbench::FilmStrip::height(); }
  View& view() override { return bench_.view; }
  void fit_view() override { picture_.fit(); }
  std::optional<Vec2> pointer_at() const override { return picture_.pointer_at(); }
  std::string hint() const override { return bench_.tools.hint(); }

 private:
  bool shows() const { return editor_.features.canvas_owner() == this; }
  std::string wanted_type() const;
  void open();
  void come_forward();
  void close();

  Editor& editor_;
  workbench::Bench bench_;
  workbench::TraceTool tracing_;
  workbench::LargeView picture_;
  workbench::FilmStrip film_strip_;
  workbench::ClipPanel clips_;

  std::uint64_t document_ = 0;  ///< The one that it is open in; 0 while it is closed.
  bool showed_ = false;         ///< On the last frame.
  bool bottom_was_open_ = false;

  /// What was selected when it opened, and among which objects.
  Selection selection_;
  ObjectList objects_;
};

/// That of the first selected object, or of what is picked in play, or in the palette.
std::string WorkbenchFeature::wanted_type() const {
  const Document& document = *editor_.document();
  const Level& level = document.level();
  const std::optional<Spawned>& spawned = editor_.lab_requests.spawned;
  const std::string& type = !document.selection().empty()
                                ? level.objects[document.selection().front()].type
                            : spawned ? spawned->type
                                      : document.palette_type();
  if (level.root["types"][type].is_record()) return type;

  const auto types = level.root["types"].members();
  return type.empty() && !types.empty() && types.front().value.is_record() ? types.front().key : "";
}

void WorkbenchFeature::open() {
  Document& document = *editor_.document();
  std::string type = wanted_type();
  while (Feature* owner = editor_.features.canvas_owner()) {
    if (owner == this || !owner->escape()) break;
  }

  if (!takes_canvas()) bottom_was_open_ = editor_.preferences["bottom_open"].flag();
  document_ = document.id();
  selection_ = document.selection();
  objects_ = document.level().objects;
  tracing_.start_over();
  bench_.put(std::move(type));
  come_forward();
}

void WorkbenchFeature::come_forward() {
  Document& document = *editor_.document();
  editor_.toolbox.take(document, Tool::select);
  document.select({});
  document.set_palette_type(bench_.type());
  editor_.panels.show(panel_id);
  editor_.preferences.set("bottom_open", false);
  showed_ = true;
}

void WorkbenchFeature::close() {
  Document& document = *editor_.document();
  bench_.tools.release(bench_.spot());
  tracing_.start_over();
  document_ = 0;
  if (bottom_was_open_) editor_.preferences.set("bottom_open", true);
  if (!document.selection().empty() || document.palette_type() != bench_.type()) return;

  document.set_palette_type({});
  document.select(selection_.followed(objects_, document.level().objects));
}

void WorkbenchFeature::update() {
  if (shows()) {
    if (!showed_) come_forward();

    const Document& document = *editor_.document();
    const std::string& type = document.palette_type();
    if (!document.level().root["types"][type].is_record() || !document.selection().empty()) {
      close();
    } else if (type != bench_.type()) {
      tracing_.start_over();
      bench_.put(type);
    }
  }

  showed_ = shows();
  if (showed_) {
    bench_.follow();
    bench_.advance();
    tracing_.update();
    return;
  }

  bench_.play(false);
  const Panel* front = editor_.panels.front(Panel::Side::right);
  if (front != nullptr && front->id == panel_id)
    editor_.preferences.set("right_panel", "inspector");
}

bool WorkbenchFeature::escape() {
  if (!shows()) return false;

  if (!tracing_.cancel() && !film_strip_.cancel() && !bench_.tools.cancel(bench_.spot())) close();
  return true;
}

std::vector<Command> WorkbenchFeature::commands() {
  const auto is_shown = [this] { return shows(); };
  std::vector<Command> all = bench_commands(bench_, tracing_, clips_, is_shown);
  all.push_back({.id = "type.workbench",
                 .label = "Open in the workbench",
                 .menu = Menu::level,
                 .order = 190,
                 .shortcuts = {"Ctrl+B"},
                 .icon = Icon::wrench,
                 .help = "Draw, trace and key the type's hitboxes, and make its clips",
                 .enabled = [this] { return !shows() && !wanted_type().empty(); },
                 .run = [this] { open(); }});
  all.push_back({.id = "workbench.close",
                 .label = "Back to the level",
                 .shortcuts = {"Ctrl+B"},
                 .icon = Icon::chevron_left,
                 .enabled = is_shown,
                 .run = [this] { close(); }});
  return all;
}

}  // namespace

std::unique_ptr<Feature> make_workbench(Editor& editor) {
  return std::make_unique<WorkbenchFeature>(editor);
}

Workbench* shown_workbench(const Editor& editor) {
  return dynamic_cast<Workbench*>(editor.features.canvas_owner());
}

View& view_in_front(const Editor& editor) {
  Workbench* workbench = shown_workbench(editor);
  return workbench != nullptr ? workbench->view() : editor.workspace.view();
}

}  // namespace kasuri
