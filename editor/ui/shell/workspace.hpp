#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/document/live_check.hpp"
#include "editor/document/pack_document.hpp"
#include "editor/document/recovery.hpp"
#include "editor/tools/view.hpp"
#include "editor/ui/host/host.hpp"
#include "editor/ui/kit/tie.hpp"

namespace kasuri {

struct Editor;
class LibraryDocument;
class OpenLibraries;

/// One open level.
struct Tab {
  Document document;
  LiveCheck check;
  std::vector<Problem> problems;  ///< The check's, with those of the file's text and images.
  View view;
  bool view_is_set = false;
  std::optional<View> fitted_view;                  ///< The view as fitting the level last left it.
  std::map<std::string, double> starting_counters;  ///< For playtests and bots. They are not saved.
};

/// The open levels, libraries and pack, and the rules for opening, saving and closing them without
/// losing work.
class Workspace {
 public:
  /// `editor` is used only later, to log, ask and browse.
  Workspace(Editor& editor, const EditorFolders& folders);
  ~Workspace();

  const std::vector<std::unique_ptr<Tab>>& tabs() const { return tabs_; }

  /// Null on the start screen.
  Tab* current() const { return find(current_); }
  Tab* find(std::uint64_t id) const;

  /// Null if that file is not open.
  Tab* find_tab(const std::string& path) const;

  /// An open document by its id; null once it is closed.
  Document* find_document(std::uint64_t id) const;

  /// The canvas's view of the current level, and its latest problems, which may be a moment behind
  /// it. Both need a current level.
  View& view() const { return current()->view; }
  const std::vector<Problem>& problems() const { return current()->problems; }

  /// Holds while the current level stays in front and is only edited further. A change of tab, a
  /// reload, undo and redo each end it for good.
  Tie tie_to_level() const;

  void show(const Tab* tab);
  void show_next(int step);

  Result<void> open(const std::string& path);
  Tab& open_untitled(Level level, const std::string& folder);

  const OpenLibraries& libraries() const { return *libraries_; }

  /// Any level, with the unsaved edits of its tab and of its libraries.
  Result<Level> level_as_edited(const std::string& path) const;

  /// Whether a level, or a library that is saved with it, has any.
  bool has_unsaved_edits(const Document& document) const;

  /// The one pack that can be open; null if none is.
  PackDocument* pack() const { return pack_.get(); }

  /// It has a tab of its own. While that is in front, there is no current level.
  void show_pack();
  bool shows_pack() const { return shows_pack_; }

  /// The current level, or else the pack if that is in front; null on the start screen.
  EditedFile* front() const;

  /// All that is open.
  std::vector<EditedFile*> files() const;

  /// The pack, and what is open of its levels, as far as they have unsaved changes.
  std::vector<EditedFile*> unsaved_of_pack() const;

  /// Each takes the place of the open pack, unless that has unsaved changes. A failure is logged.
  bool open_pack(const std::string& path);
  bool new_pack();

  /// Each may ask questions first. `next` runs only once it is done.
  void save(EditedFile& file, const std::function<void()>& next = {});
  void save_as(EditedFile& file, const std::function<void()>& next = {});
  void save_whole_pack(const std::function<void()>& next = {});
  void close_pack(const std::function<void()>& next);
  void close(EditedFile& file);
  void quit();
  bool has_quit() const { return has_quit_; }

  /// Takes the file as it is now, as an edit that can be undone.
  void reload(EditedFile& file);

  /// Keeps autosaving and the current level's check going, and returns whether either has more to
  /// do. Call it on every frame, and soon again while it has.
  bool update();

  /// Autosaves, and looks for changed files. Call it about twice a second. Nothing is reloaded
  /// while the designer is `mid_edit`: dragging, or with text in a field that is not yet committed.
  void poll(bool mid_edit);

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

 private:
  EditedFile* find_file(std::uint64_t id) const;
  Tab& add(Document document);
  bool pack_gives_way_to(const std::string& name);
  void set_pack(std::unique_ptr<PackDocument> pack);
  void discard(std::uint64_t id);

  // saving.cpp

  /// A save that is under way, with what the designer has agreed to so far.
  struct Saving {
    std::string path;
    std::function<void()> next;
    Replacing replacing = Replacing::safely;
    bool brings_files = false;  ///< Files outside its new folder are copied into it.
  };

  void write(EditedFile& file, const Saving& saving);
  void offer_to_bring_files(EditedFile& file, const Saving& saving);
  void ask_about_comments(EditedFile& file, const Saving& saving);

  /// Begins a gesture that has a level name copies of the files that go along with it. Gives the
  /// copies, to be written with the level.
  std::vector<OutputFile> take_files_along(Document& document, const Saving& saving);

  Result<std::vector<OutputFile>> take_files_along(PackDocument& pack, const Saving& saving);

  void quit_but_for(std::set<std::uint64_t> answered);
  void ask_to_save(EditedFile& file, const std::function<void()>& next);
  void look_at_file(EditedFile& file);

  /// Runs on a file later, if it is still open then.
  std::function<void()> later(const EditedFile& file, const std::function<void(EditedFile&)>& act);

  // libraries.cpp
  void update_libraries();
  void look_for_library_users();
  void close_libraries(const std::function<bool(const LibraryDocument&)>& closes);

  /// One that is saved with a level. With `its_alone`, only one that no other open level uses.
  LibraryDocument* unsaved_library(const Document& document, bool its_alone = false) const;

  /// Saves it with the levels that must follow it. Gives words about those.
  Result<std::string> save_library(LibraryDocument& library, const Saving& saving);
  bool recover_library(const LostWork& work);

  // session.cpp
  void remember(const Tab& tab, bool as_latest);
  void remember_pack();
  bool recover(const LostWork& work);
  bool take_recovery(EditedFile& file, const LostWork& work, bool in_own_file);

  Editor& editor_;
  std::string samples_;
  std::vector<std::unique_ptr<Tab>> tabs_;
  std::unique_ptr<OpenLibraries> libraries_;
  unsigned polls_ = 0;
  std::unique_ptr<PackDocument> pack_;
  bool shows_pack_ = false;
  std::set<std::uint64_t> asked_about_;  ///< Files that changed on disk, until there is an answer.
  std::uint64_t current_ = 0;
  std::uint64_t tab_changes_ = 0;
  bool has_quit_ = false;
  std::vector<LostWork> lost_;
  Recovery recovery_;
};

}  // namespace kasuri
