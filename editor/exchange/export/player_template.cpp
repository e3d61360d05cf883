#include "editor/exchange/export/player_template.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <charconv>
#include <csignal>
#include <cstring>
#include <thread>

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

/// With a log, the script gets a session of its own: it can be stopped as a whole, and sudo does
/// not ask for a password in a terminal that the user is not looking at.
Result<int> start_build_script(ExportTarget target, const std::string& templates,
                               const std::string& log) {
  const auto note = read_build_note(templates);
  if (!note) return failure("cannot-build", templates, "Kasuri's source is not here to build from");

  std::vector<std::string> words{
      "env", "KASURI_BUILD_FOLDER=" + note->build_folder, "bash", note->script,
      target == ExportTarget::gnu_linux ? "programs" : export_target_name(target)};
  std::vector<char*> arguments(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) {
    arguments[i] = words[i].data();
  }

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  if (!log.empty()) {
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  }

  pid_t process = 0;
  const int error = posix_spawnp(&process, "env", &actions, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) return failure("cannot-build", note->script, std::strerror(error));
  return process;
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

  int status = 0;
  if (waitpid(*process, &status, 0) < 0 || status != 0) {
    return failure("cannot-build", "", "the player could not be built");
  }
  return {};
}

Result<std::unique_ptr<TemplateBuild>> TemplateBuild::start(ExportTarget target,
                                                            const std::string& templates) {
  const std::string log = join_path(templates, export_target_name(target) + ".log");
  const auto process = start_build_script(target, templates, log);
  if (!process) return tl::unexpected(process.error());
  return std::unique_ptr<TemplateBuild>(new TemplateBuild(*process, log));
}

TemplateBuild::~TemplateBuild() {
  if (succeeded_) return;
  kill(-process_, SIGTERM);
  // A package that is being installed is left to finish, so this can take a while.
  std::thread([process = process_] { waitpid(process, nullptr, 0); }).detach();
}

TemplateBuild::Progress TemplateBuild::poll() {
  int status = 0;
  if (!succeeded_) {
    const pid_t ended = waitpid(process_, &status, WNOHANG);
    if (ended != 0) succeeded_ = ended > 0 && status == 0;
  }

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

  if (succeeded_ == true) progress.end = Result<void>();
  if (succeeded_ == false) {
    progress.end = failure("cannot-build", log_,
                           "the player could not be built: " +
                               (first_error.empty() ? progress.activity : first_error));
  }
  return progress;
}

}  // namespace kasuri
