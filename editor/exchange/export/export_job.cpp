#include "editor/exchange/export/export_job.hpp"

#include <algorithm>

namespace kasuri {

void ExportJob::start(ExportRequest request) {
  if (busy()) return;
  request_ = std::move(request);
  launch();
}

void ExportJob::build_template() {
  Result<TemplateBuild> build = TemplateBuild::start(request_.target, request_.templates);
  if (!build) return refuse(build.error());

  build_ = std::move(*build);
  progress_ = {};
  state_ = State::building;
}

void ExportJob::allow_outside() {
  allowed_.insert(report_.outside.begin(), report_.outside.end());
  request_.allow_outside = true;
  launch();
}

void ExportJob::dismiss() {
  if (state_ == State::exporting) return;
  build_.reset();
  report_ = {};
  state_ = State::idle;
}

bool ExportJob::update() {
  if (state_ == State::exporting) {
    std::optional<ExportReport> report = running_.take();
    return report && take_report(std::move(*report));
  }
  if (state_ != State::building) return false;

  progress_ = build_->poll();
  if (!progress_.end) return false;

  build_.reset();
  if (*progress_.end) {
    launch();
  } else {
    refuse(progress_.end->error());
  }
  return !busy();
}

void ExportJob::launch() {
  running_.start(exporting_game(request_));
  state_ = State::exporting;
}

void ExportJob::refuse(Problem problem) {
  report_ = {.problems = {std::move(problem)}};
  state_ = State::refused;
}

bool ExportJob::take_report(ExportReport report) {
  report_ = std::move(report);
  if (report_.done()) {
    state_ = State::done;
  } else if (report_.refused_for(no_template_code) && can_build_templates(request_.templates)) {
    state_ = State::needs_template;
  } else if (report_.refused_for(outside_project_code)) {
    state_ = State::needs_permission;
    const auto is_allowed = [&](const std::string& path) { return allowed_.contains(path); };
    if (std::all_of(report_.outside.begin(), report_.outside.end(), is_allowed)) allow_outside();
  } else {
    state_ = State::refused;
  }
  return !busy();
}

}  // namespace kasuri
