#pragma once

#include <memory>
#include <set>

#include "editor/document/level_on_disk.hpp"
#include "editor/document/live_check.hpp"
#include "editor/document/recovery.hpp"
#include "editor/tools/view.hpp"
#include "editor/ui/host/host.hpp"

namespace kasuri {

struct Editor;

/// One open level.
struct Tab {
  Document document;
  LevelOnDisk disk;
  LiveCheck check;
  std::vector<Problem> problems;  ///< The check's, with those of the file's text and images.
  View view;
  bool view_is_set = false;
  std::optional<View> fitted_view;  ///< The view as fitting the level last left it.
  bool asking = false;              ///< A question about its file is waiting for an answer.
};

/// The open levels, and the rules for opening, saving and closing them without losing work.
class Workspace {
 public:
  /// `editor` is used only later, to log, ask and browse.
  Workspace(Editor& editor, const EditorFolders& folders);
  ~Workspace();

  const std::vector<std::unique_ptr<Tab>>& tabs() const { return tabs_; }

  /// Null on the start screen.
  Tab* current() const { return find(current_); }
  Tab* find(std::uint64_t id) const;

  /// An open document by its id; null once it is closed.
  Document* find_document(std::uint64_t id) const;

  /// The canvas's view of the current level, and its latest problems, which may be a moment behind
  /// it. Both need a current level.
  View& view() const { return current()->view; }
  const std::vector<Problem>& problems() const { return current()->problems; }

  void show(const Tab* tab);
  void show_next(int step);

  Result<void> open(const std::string& path);
  Tab& open_untitled(Level level, const std::string& folder);

  /// Each may ask questions first. `next` runs only once it is done.
  void save(Tab& tab, const std::function<void()>& next = {});
  void save_as(Tab& tab, const std::function<void()>& next = {});
  void close(Tab& tab);
  void quit();
  bool has_quit() const { return has_quit_; }

  /// Takes the file as it is now, as an edit that can be undone.
  void reload(Tab& tab);

  /// Keeps the current level's check going. Call it on every frame.
  void update();

  /// Autosaves, and looks for changed files. Call it about twice a second. No level is reloaded
  /// while the designer is `dragging`.
  void poll(bool dragging);

  /// Starts a level for a file that does not exist yet.
  void open_new(const std::string& path);

  /// Most recent first.
  std::vector<std::string> recent_files() const;
  void restore_session();
  void remember_session();

  /// Looks for the work of editors that died. It is offered at once, unless the editor was started
  /// on a level that has nothing to do with it.
  void find_lost_work(const std::string& opened_path);
  bool has_lost_work() const { return !lost_.empty(); }
  void offer_recovery();
  Recovery& recovery() { return recovery_; }

  /// Opens a lost pack, and returns whether it could.
  std::function<bool(const LostWork&)> recover_pack;

 private:
  Tab& add(Document document, LevelOnDisk disk);
  void discard(std::uint64_t id);
  void write(Tab& tab, const std::string& path, const std::function<void()>& next);
  void quit_but_for(std::set<std::uint64_t> answered);
  void ask_to_save(Tab& tab, const std::function<void()>& next);
  void look_at_file(Tab& tab);
  void remember(const Tab& tab, bool as_latest);
  void recover(const LostWork& work);
  bool recover_level(const LostWork& work);

  /// Runs on a tab later, if it is still open then.
  std::function<void()> later(const Tab& tab, const std::function<void(Tab&)>& act);

  Editor& editor_;
  std::string samples_;
  std::vector<std::unique_ptr<Tab>> tabs_;
  std::uint64_t current_ = 0;
  bool has_quit_ = false;
  std::vector<LostWork> lost_;
  Recovery recovery_;
  BackgroundJobs checker_;
};

}  // namespace kasuri
