#include "editor/exchange/export/player_template.hpp"

#include <fmt/core.h>

#include <charconv>

#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// The build folder notes where it is and where its script is; an installation has no such note.
struct BuildNote {
  std::string script;
  std::string build_folder;
};

std::optional<BuildNote> read_build_note(const std::string& templates) {
  const auto text = read_file(join_path(templates, "built-by.txt"));
  const std::size_t split = text ? text->find('\n') : std::string::npos;
  if (split == std::string::npos) return std::nullopt;

  BuildNote note{text->substr(0, split), text->substr(split + 1)};
  if (!file_exists(note.script)) return std::nullopt;
  return note;
}

Result<std::unique_ptr<ChildProcess>> start_build_script(ExportTarget target,
                                                         const std::string& templates,
                                                         const std::string& log) {
  const auto note = read_build_note(templates);
  if (!note) return failure("cannot-build", templates, "Kasuri's source is not here to build from");

  return ChildProcess::start(
      {"env", "KASURI_BUILD_FOLDER=" + note->build_folder, "bash", note->script,
       target == ExportTarget::gnu_linux ? "programs" : export_target_name(target)},
      log);
}

/// From a line such as "[12/40] Building" or "[ 30%] Building".
std::optional<double> build_fraction(std::string_view line) {
  if (!line.starts_with('[')) return std::nullopt;
  const std::string numbers(line.substr(std::min(line.find_first_not_of("[ "), line.size())));

  const char* end = numbers.data() + numbers.size();
  int done = 0;
  int all = 100;
  const auto [next, error] = std::from_chars(numbers.data(), end, done);
  if (error != std::errc{} || next == end) return std::nullopt;
  if (*next == '/') std::from_chars(next + 1, end, all);
  return all > 0 ? std::optional(static_cast<double>(done) / all) : std::nullopt;
}

}  // namespace

std::string template_player(ExportTarget target, const std::string& templates) {
  const char* name = target == ExportTarget::web       ? "player.js"
                     : target == ExportTarget::windows ? "player.exe"
                                                       : "player";
  return join_path(templates, export_target_name(target) + "/" + name);
}

bool has_template(ExportTarget target, const std::string& templates) {
  return file_exists(template_player(target, templates));
}

bool can_build_templates(const std::string& templates) {
  return read_build_note(templates).has_value();
}

std::string template_build_notice(ExportTarget target) {
  if (target == ExportTarget::gnu_linux) return "The player for Linux has to be built, once.";
  const bool web = target == ExportTarget::web;
  return fmt::format(
      "The player for {} has to be built, once, which takes a few minutes. If {} is missing it is "
      "installed first, and you may be asked for your password.",
      web ? "the web" : "Windows", web ? "Emscripten" : "the MinGW compiler");
}

Result<void> build_template(ExportTarget target, const std::string& templates) {
  const auto process = start_build_script(target, templates, "");
  if (!process) return tl::unexpected(process.error());

  if ((*process)->outcome(true) != true) {
    return failure("cannot-build", "", "the player could not be built");
  }
  return {};
}

Result<TemplateBuild> TemplateBuild::start(ExportTarget target, const std::string& templates) {
  const std::string log = join_path(templates, export_target_name(target) + ".log");
  auto process = start_build_script(target, templates, log);
  if (!process) return tl::unexpected(process.error());
  return TemplateBuild(std::move(*process), log);
}

TemplateBuild::Progress TemplateBuild::poll() {
  const std::optional<bool> succeeded = process_->outcome();
  Progress progress;
  std::string first_error;
  const std::string log = read_file(log_).value_or("");
  for (std::size_t at = 0; at < log.size();) {
    const std::size_t end = std::min(log.find_first_of("\r\n", at), log.size());
    const std::string_view line = std::string_view(log).substr(at, end - at);
    at = end + 1;
    if (line.empty()) continue;

    progress.activity = line;
    if (const auto fraction = build_fraction(line)) progress.fraction = fraction;
    if (first_error.empty() && line.find("error: ") != std::string::npos) first_error = line;
  }

  if (succeeded == true) progress.end = Result<void>();
  if (succeeded == false) {
    progress.end = failure("cannot-build", log_,
                           "the player could not be built: " +
                               (first_error.empty() ? progress.activity : first_error));
  }
  return progress;
}

}  // namespace kasuri
