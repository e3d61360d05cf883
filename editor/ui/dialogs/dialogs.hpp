#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>
#include "editor/ui/dialogs/file_browser.hpp"

namespace kasuri {

/// A question in a dialog. Enter gives the first answer, and Esc the last.
struct Question {
  struct Answer {
    std::string label;
    std::function<void()> run;  ///< May be empty.
    bool destructive = false;
  };

  std::string title;
  std::string text;
  std::vector<Answer> answers;
};

/// The dialogs that any panel can open, even over another dialog.
class Dialogs {
 public:
  explicit Dialogs(Editor& editor) : editor_(editor), browser_(editor) {}

  /// Every file and folder that the designer chooses is asked for here. With no tie given, a dialog
  /// is about the current level. Once its tie has ended it closes, and gives no answer.
  void browse(FileRequest request);
  void browse(FileRequest request, Tie tie);
  void ask(Question question);
  void ask(Question question, Tie tie);

  /// Only the first call of a frame draws, so that they open over the dialog which makes that call.
  void draw();

 private:
  Editor& editor_;
  FileBrowser browser_;
  std::vector<std::pair<Question, Tie>> questions_;
  int browser_frame_ = -1;
  int question_frame_ = -1;
};

}  // namespace kasuri
