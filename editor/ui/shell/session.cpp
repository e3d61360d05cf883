#include <fmt/core.h>

#include <algorithm>

#include "editor/ui/editor.hpp"
#include "editor/ui/shell/workspace.hpp"
#include "shared/format/files.hpp"
#include "shared/level/library.hpp"

// What the workspace carries from one run of the editor to the next.

namespace kasuri {
namespace {

constexpr std::size_t most_recent = 24;
constexpr const char* recovery_notice = "recovery.waiting";

}  // namespace

void Workspace::remember(const Tab& tab, bool as_latest) {
  const std::string& path = tab.document.path();
  if (path.empty()) return;

  const auto known = editor_.preferences["recent"].items();
  std::vector<Value> recent(known.begin(), known.end());
  auto entry =
      std::ranges::find_if(recent, [&](const Value& it) { return it["path"].text() == path; });
  if (entry == recent.end()) entry = recent.insert(recent.begin(), Value::record({{"path", path}}));

  const std::optional<Vec2> center = (*entry)["center"].pair();
  if (tab.fitted_view == tab.view) {
    *entry = entry->without("center").without("zoom");
  } else if (tab.view_is_set) {
    *entry = entry->with("center", tab.view.center).with("zoom", tab.view.zoom);
  } else if (Tab* opened = find(tab.document.id()); opened != nullptr && center) {
    opened->view = zoomed({*center}, (*entry)["zoom"].number(1), {});
    opened->view_is_set = true;
  }
  if (as_latest) std::rotate(recent.begin(), entry, entry + 1);

  recent.resize(std::min(recent.size(), most_recent));
  editor_.preferences.set("recent", Value::list(std::move(recent)));
}

void Workspace::remember_pack() {
  std::vector<Value> recent{Value::record({{"path", pack_->path()}})};
  for (const Value& entry : editor_.preferences["recent"].items()) {
    if (entry["path"].text() != pack_->path() && recent.size() < most_recent)
      recent.push_back(entry);
  }
  editor_.preferences.set("recent", Value::list(std::move(recent)));
}

std::vector<std::string> Workspace::recent_files() const {
  std::vector<std::string> paths;
  for (const Value& entry : editor_.preferences["recent"].items()) {
    if (entry["path"].is_text()) paths.push_back(entry["path"].text());
  }
  return paths;
}

void Workspace::remember_session() {
  std::vector<Value> paths;
  for (const auto& tab : tabs_) {
    remember(*tab, false);
    if (!tab->document.path().empty()) paths.emplace_back(tab->document.path());
  }

  editor_.preferences.set("open", Value::list(std::move(paths)));
  editor_.preferences.set("pack", pack_ ? pack_->path() : "");
  editor_.preferences.set("current", front() != nullptr ? front()->path() : "");
}

void Workspace::restore_session() {
  const Value paths = editor_.preferences["open"];
  const std::string current_path = editor_.preferences["current"].text();

  if (const std::string last = editor_.preferences["pack"].text(); file_exists(last))
    open_pack(last);
  for (const Value& path : paths.items()) {
    if (!file_exists(path.text())) continue;
    if (const Result<void> opened = open(path.text()); !opened)
      editor_.messages.add(opened.error());
  }
  for (const auto& tab : tabs_) {
    if (tab->document.path() == current_path) show(tab.get());
  }
  if (pack_ && pack_->path() == current_path) show_pack();
}

void Workspace::find_lost_work(const std::string& opened_path) {
  lost_ = recovery_.claim_lost_work();
  if (lost_.empty()) return;

  const auto is_opened = [&](const LostWork& work) { return same_file(work.path, opened_path); };
  if (opened_path.empty() || std::ranges::any_of(lost_, is_opened)) {
    offer_recovery();
  } else {
    editor_.messages.add_lasting(
        Tone::warning, "Unsaved work from an earlier run can be recovered from the File menu.",
        recovery_notice);
  }
}

void Workspace::offer_recovery() {
  editor_.messages.withdraw(recovery_notice);
  std::string text = "Kasuri closed unexpectedly. These had changes that were not saved:\n";
  for (const LostWork& work : lost_) {
    text += fmt::format("\n  •  {}, as of {}", work.title,
                        time_text("%d %b %H:%M", stamp_of(work.copy)));
  }
  text += "\n\nRecovering opens them with those changes, and touches no file until you save.";

  const auto recover_all = [this] {
    // A level that followed its library first would seem to have edits of its own already.
    std::ranges::stable_partition(
        lost_, [](const LostWork& work) { return !work.copy.ends_with(library_extension); });
    for (const LostWork& work : std::exchange(lost_, {})) {
      if (!recover(work)) lost_.push_back(work);
    }
  };
  const auto discard_all = [this] {
    std::ranges::for_each(std::exchange(lost_, {}), Recovery::discard);
  };
  editor_.dialogs.ask({"Recover unsaved work?",
                       text,
                       {{"Recover", recover_all}, {"Discard", discard_all, true}, {"Later"}}},
                      Tie());
}

bool Workspace::recover(const LostWork& work) {
  if (work.copy.ends_with(library_extension)) return recover_library(work);

  const bool is_pack = work.copy.ends_with(pack_extension);
  if (is_pack && !pack_gives_way_to(work.title)) return false;

  EditedFile* file = nullptr;
  if (is_pack && file_exists(work.path) && open_pack(work.path)) file = pack();
  if (!is_pack && !work.path.empty() && open(work.path)) file = &current()->document;

  // Two editors may have died on one file. The second copy must not hide the first.
  const bool in_own_file = file != nullptr && !file->modified();
  if (!in_own_file && is_pack && new_pack()) file = pack();
  if (!in_own_file && !is_pack) file = &open_untitled({}, work.folder).document;

  return take_recovery(*file, work, in_own_file);
}

bool Workspace::take_recovery(EditedFile& file, const LostWork& work, bool in_own_file) {
  if (const Result<void> recovered = file.recover(work.copy, work.folder); !recovered) {
    editor_.messages.add(recovered.error());
    if (!in_own_file) discard(file.id());
    return false;
  }
  if (in_own_file && file.file_hash() != work.base) {
    file.set_file_hash(work.base);
    editor_.messages.add_lasting(Tone::warning,
                                 work.title +
                                     " has changed on disk since these edits were made. Undo shows "
                                     "the file as it is now.");
  }

  // The old copy goes only when there is a new one.
  recovery_.update(file);
  if (recovery_.flush()) Recovery::discard(work);
  editor_.messages.add(Tone::success, "Recovered " + work.title);
  return true;
}

}  // namespace kasuri
