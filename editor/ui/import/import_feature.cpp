#include <deque>

#include "editor/exchange/art/source.hpp"
#include "editor/ui/features.hpp"
#include "editor/ui/import/import_dialog.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

class ImportFeature : public Feature {
 public:
  explicit ImportFeature(Editor& editor) : editor_(editor), dialog_(editor) {}

  std::vector<Command> commands() override {
    return {{.id = "import.file",
             .label = "Import…",
             .menu = Menu::file,
             .order = 300,
             .shortcuts = {"Ctrl+I"},
             .icon = Icon::import,
             .help = "Bring in art, a BulletML pattern, an LBreakout level set or a Tiled map.",
             .needs_level = false,
             .run = [this] { browse(); }}};
  }

  bool open_file(const std::string& path) override {
    if (!import_format_of(path)) return false;

    waiting_.push_back(path);
    editor_.frames.redraw();
    return true;
  }

  void update() override {
    if (dialog_.is_open() || waiting_.empty()) return;

    dialog_.open(waiting_.front());
    waiting_.pop_front();
  }

  void draw_dialogs() override {
    dialog_.draw();
    if (!waiting_.empty() && !dialog_.is_open()) editor_.frames.redraw();
  }

 private:
  // No extensions are given, since LBreakout's sets have none.
  void browse() {
    editor_.dialogs.browse({.title = "Import art, BulletML, LBreakout or Tiled",
                            .folder = editor_.preferences["import_source"].text(),
                            .chosen = [this](const std::string& path) {
                              editor_.preferences.set("import_source", folder_of(path));
                              if (sprites::art_format_of(path)) {
                                open_any_file(editor_, path);
                              } else {
                                waiting_.push_back(path);
                              }
                            }});
  }

  Editor& editor_;
  ImportDialog dialog_;
  std::deque<std::string> waiting_;  ///< Several files can be dropped at once.
};

}  // namespace

std::unique_ptr<Feature> make_import_feature(Editor& editor) {
  return std::make_unique<ImportFeature>(editor);
}

}  // namespace kasuri
