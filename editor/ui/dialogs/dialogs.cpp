#include "editor/ui/dialogs/dialogs.hpp"
#include <utility>
#include "editor/ui/editor.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// Returns the answer once there is one.
const Question::Answer* draw_question(const Question& question, const Tie& tie) {
  const std::vector<Question::Answer>& answers = question.answers;
  bool open = true;
  if (!ui::begin_dialog(question.title, open, tie, {480, 0}))
    return open ? nullptr : &answers.back();

  ui::paragraph(question.text, ui::color::text);
  ImGui::Dummy({0, ui::px(4)});

  const auto width_of = [](const Question::Answer& answer) {
    return std::max(ui::text_size(answer.label).x + ui::px(28), ui::px(84));
  };
  float left = ImGui::GetWindowContentRegionMax().x + ImGui::GetStyle().ItemSpacing.x;
  for (const Question::Answer& answer : answers) {
    left -= width_of(answer) + ImGui::GetStyle().ItemSpacing.x;
  }
  ImGui::SetCursorPosX(std::max(left, ImGui::GetCursorPosX()));

  const Question::Answer* given = open ? nullptr : &answers.back();
  for (auto answer = answers.rbegin(); answer != answers.rend(); ++answer) {
    const bool first = &*answer == &answers.front();
    const ui::Look look = answer->destructive ? ui::Look::danger
                          : first             ? ui::Look::primary
                                              : ui::Look::normal;
    if (ui::button(answer->label, {.look = look, .width = width_of(*answer)})) given = &*answer;
    if (!first) ImGui::SameLine();
  }
  if (!ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(ImGuiKey_Enter, false))
    given = &answers.front();

  if (given != nullptr) ImGui::CloseCurrentPopup();
  ui::end_dialog();
  return given;
}

/// Pictures, sounds and the like each have their own last folder. Empty for levels, and for saving.
std::string folder_preference(const FileRequest& request) {
  const bool own = request.mode == FileRequest::Mode::open && !request.extensions.empty() &&
                   request.extensions.front() != ".json";
  return own ? "folder" + request.extensions.front() : "";
}

std::string first_folder(const Editor& editor, const FileRequest& request) {
  const Document* document = editor.document();
  const std::string by_level =
      document != nullptr && !document->path().empty() ? document->folder() : "";
  for (const std::string& folder :
       {request.folder, editor.preferences[folder_preference(request)].text(), by_level,
        editor.preferences["folder"].text(), std::string("."), home_folder()}) {
    if (is_folder(folder)) return absolute_path(folder);
  }
  return "/";
}

}  // namespace

void Dialogs::browse(FileRequest request) {
  browse(std::move(request), editor_.workspace.tie_to_level());
}

void Dialogs::browse(FileRequest request, Tie tie) {
  request.folder = first_folder(editor_, request);
  const auto answer = [this, request, tie](const std::vector<std::string>& paths) {
    if (paths.empty()) return;

    const std::string own = folder_preference(request);
    editor_.preferences.set(own.empty() ? "folder" : own, folder_of(paths.front()));
    editor_.frames.defer(tie.guard([request, paths] { request.give(paths); }));
    editor_.frames.redraw();
  };

  if (!editor_.host.browse(request, answer)) {
    if (request.chosen_several) {
      request.chosen_several = answer;
    } else {
      request.chosen = [answer](const std::string& path) { answer({path}); };
    }
    browser_.open(std::move(request), std::move(tie));
  }
  editor_.frames.redraw();
}

void Dialogs::ask(Question question) {
  // To quit while a tab is being closed asks the same again, and the later wish is the one to
  // follow.
  std::erase_if(questions_, [&](const auto& asked) {
    return asked.first.title == question.title && asked.first.text == question.text;
  });
  ask(std::move(question), editor_.workspace.tie_to_level());
}

void Dialogs::ask(Question question, Tie tie) {
  questions_.emplace_back(std::move(question), std::move(tie));
  editor_.frames.redraw();
}

void Dialogs::draw() {
  const int frame = ImGui::GetFrameCount();
  if (std::exchange(browser_frame_, frame) != frame) browser_.draw();
  if (std::exchange(question_frame_, frame) == frame || questions_.empty()) return;

  const auto& [question, tie] = questions_.front();
  if (const Question::Answer* answer = draw_question(question, tie)) {
    if (answer->run) editor_.frames.defer(tie.guard(answer->run));
    editor_.frames.redraw();
    questions_.erase(questions_.begin());
  }
}

}  // namespace kasuri
