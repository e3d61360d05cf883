#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "editor/system/child_process.hpp"
#include "editor/system/job.hpp"

namespace kasuri {

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> words,
                                                          const std::string& log) {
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

    // With a session of its own, it can be stopped together with all that it has started.
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  }

  pid_t id = 0;
  const int error =
      posix_spawnp(&id, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) return failure("cannot-start", words.front(), std::strerror(error));
  return std::unique_ptr<ChildProcess>(new ChildProcess(id));
}

ChildProcess::~ChildProcess() {
  if (succeeded_) return;
  kill(-id_, SIGTERM);

  // A package that is being installed is left to finish, so this can take a while. Without threads,
  // the system clears the process away when the editor ends.
  if (thread_count() > 0) std::thread([id = id_] { waitpid(id, nullptr, 0); }).detach();
}

std::optional<bool> ChildProcess::outcome(bool wait) {
  if (succeeded_) return succeeded_;

  int status = 0;
  const pid_t ended = waitpid(id_, &status, wait ? 0 : WNOHANG);
  if (ended != 0) succeeded_ = ended > 0 && status == 0;
  return succeeded_;
}

bool has_terminal() {
  return isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0;
}

}  // namespace kasuri
