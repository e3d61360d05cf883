#include "editor/ui/project/pack_form.hpp"

#include <fmt/core.h>

#include <utility>

#include "editor/document/face_edits.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/project/face_rows.hpp"
#include "shared/format/files.hpp"

namespace kasuri::forms {

void PackForm::follow_pack() {
  const PackDocument& pack = project_.pack();
  const std::string edition = fmt::format("{} {} {} {} {}", pack.id(), pack.revision(), pack.path(),
                                          pack.files_revision(), project_.files().size());
  if (drags_ || std::exchange(followed_, edition) == edition) return;

  draft_ = Document({to_value(raised(pack.pack()))}, pack.path());
  draft_.set_folder(pack.folder());
  pack_ = pack.id();
  committed_ = draft_.revision();

  // A file's row offers these.
  Assets offered = project_.face().assets;
  for (const auto& [path, file] : project_.files()) {
    offered.emplace(relative_path(path, pack.folder()), Asset{file.kind});
  }
  draft_.set_assets(std::move(offered));
}

void PackForm::commit() {
  finish_drag(project_.memory, &draft_);
  if (!project_.memory.before_drag && !ui::is_typing()) draft_.end_gesture();
  if (draft_.revision() == committed_ && draft_.in_gesture() == drags_) return;

  PackDocument& pack = project_.pack();
  committed_ = draft_.revision();
  drags_ = draft_.in_gesture();
  if (pack.id() != pack_) return;

  if (!pack.in_gesture()) pack.begin_gesture("Change");
  pack.update_gesture(settled(pack.settled_value(), to_pack(draft_.level().root)));
  project_.editor.frames.redraw();
  if (drags_) return;

  pack.rename_gesture(draft_.history().back().name);
  pack.end_gesture();
}

void PackForm::draw() {
  follow_pack();

  // A screen gets its card with the first edit.
  const auto tune = [when = project_.spot.when](const Level& level, const Place& place,
                                                const Retune& retune) {
    Value root = level.root;
    const std::size_t cards = root["cards"].items().size();
    if (place.steps.size() > 2 && place.steps[0].key == "cards" && place.steps[1].index == cards) {
      root = with_at(root, Place() / "cards" / cards, blank_card(when));
    }
    return Level{retuned(root, place, retune)};
  };

  const Survey survey(draft_.level(), {});
  Form form{project_.editor, draft_, survey, project_.problems(), project_.memory, 0, tune};
  form.of_pack = true;
  push_tight_rows();
  draw_spot_rows(project_, form);
  ImGui::PopStyleVar(2);
  commit();
}

}  // namespace kasuri::forms
