#pragma once

#include <memory>
#include <optional>
#include <string>

#include "editor/exchange/export/export.hpp"
#include "editor/system/child_process.hpp"

// A template is a player with no game in it, built once, so that exporting needs no compiler.

namespace kasuri {

/// The path of a template's player. It is written last, so if it is there the template is whole.
std::string template_player(ExportTarget target, const std::string& templates);

bool has_template(ExportTarget target, const std::string& templates);

/// Whether these templates are in a build folder whose source is still there.
bool can_build_templates(const std::string& templates);

/// What building a template involves, for asking the user first.
std::string template_build_notice(ExportTarget target);

/// Builds a template in this terminal, where sudo can ask for a password.
Result<void> build_template(ExportTarget target, const std::string& templates);

/// Builds a template in the background. Destroying it stops the build.
class TemplateBuild {
 public:
  static Result<TemplateBuild> start(ExportTarget target, const std::string& templates);

  struct Progress {
    std::optional<double> fraction;  ///< Unknown until compiling begins.
    std::string activity;            ///< The last line of the log.
    std::optional<Result<void>> end;
  };

  /// Never waits.
  Progress poll();

 private:
  TemplateBuild(std::unique_ptr<ChildProcess> process, std::string log)
      : process_(std::move(process)), log_(std::move(log)) {}

  std::unique_ptr<ChildProcess> process_;
  std::string log_;
};

}  // namespace kasuri
