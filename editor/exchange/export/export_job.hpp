#pragma once

#include <optional>
#include <set>
#include <string>

#include "editor/exchange/export/player_template.hpp"
#include "editor/system/job.hpp"

namespace kasuri {

/// One export at a time, in the background, with the template that it may need first.
class ExportJob {
 public:
  enum class State {
    idle,
    exporting,
    building,
    needs_template,    ///< build_template() goes on.
    needs_permission,  ///< Some files are outside the project; allow_outside() goes on.
    refused,
    done,
  };

  void start(ExportRequest request);
  void build_template();

  /// Also holds for later exports, but only for the files that were listed.
  void allow_outside();

  /// Stops a build, and forgets the result. An export that is being written is left to finish.
  void dismiss();

  /// Returns whether an export has just ended, in any way.
  bool update();

  State state() const { return state_; }
  bool busy() const { return state_ == State::exporting || state_ == State::building; }
  const ExportRequest& request() const { return request_; }
  const ExportReport& report() const { return report_; }
  const TemplateBuild::Progress& progress() const { return progress_; }

 private:
  void launch();
  void refuse(Problem problem);
  bool take_report(ExportReport report);

  State state_ = State::idle;
  ExportRequest request_;
  ExportReport report_;
  Job<ExportReport> running_;
  std::optional<TemplateBuild> build_;
  TemplateBuild::Progress progress_;
  std::set<std::string> allowed_;  ///< The outside files that were accepted.
};

}  // namespace kasuri
