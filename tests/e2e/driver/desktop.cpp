#include "tests/e2e/driver/desktop.hpp"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <stdexcept>
#include <thread>

#include "shared/format/files.hpp"
#include "tests/e2e/driver/file_drop.hpp"

namespace kasuri::testing {
namespace {

int exit_status(int raw) {
  return WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
}

std::string first_line(const std::string& text) {
  return text.substr(0, text.find('\n'));
}

}  // namespace

void wait_for(std::string_view what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error(fmt::format("waited in vain for {}", what));
    std::this_thread::sleep_for(std::chrono::milliseconds(15));
  }
}

Process::Process(const std::vector<std::string>& arguments,
                 const std::vector<std::string>& environment, const std::string& output) {
  std::vector<std::string> words{"env"};
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), arguments.begin(), arguments.end());

  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);

  std::fflush(stdout);
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + arguments.front());
  if (id_ > 0) return;

  // It must not outlive a test that crashes.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (std::freopen(output.c_str(), "w", stdout) != nullptr) execvp("env", pointers.data());
  _exit(127);
}

Process::~Process() {
  kill(SIGTERM);
}

bool Process::running() {
  int raw = 0;
  if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) status_ = exit_status(raw);
  return !status_;
}

int Process::wait() {
  wait_for("a program to end", [this] { return !running(); });
  return *status_;
}

void Process::kill(int signal) {
  if (!running()) return;

  int raw = 0;
  ::kill(id_, signal);
  waitpid(id_, &raw, 0);
  status_ = exit_status(raw);
}

Desktop::Desktop(int width, int height) {
  const std::string announcement = folder_ / "display";
  server_ =
      std::make_unique<Process>(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0",
                                                         fmt::format("{}x{}x24", width, height),
                                                         "-nolisten", "tcp", "-noreset", "-r"},
                                environment_, announcement);

  wait_for("Xvfb", [&] {
    if (!server_->running()) throw std::runtime_error("Xvfb did not start; is it installed?");
    return read_file(announcement).value_or("").ends_with('\n');
  });

  display_ = ":" + first_line(*read_file(announcement));
  environment_ = {"DISPLAY=" + display_,
                  "XDG_SESSION_TYPE=x11",
                  "XDG_CONFIG_HOME=" + folder_ / "config",
                  "XDG_DATA_HOME=" + folder_ / "data",
                  "XDG_STATE_HOME=" + folder_ / "state",
                  "XDG_CACHE_HOME=" + folder_ / "cache",
                  "ALSOFT_DRIVERS=null",
                  "LC_ALL=C.UTF-8"};
}

std::unique_ptr<Process> Desktop::start(const std::string& program,
                                        std::vector<std::string> arguments,
                                        std::vector<std::string> environment) {
  if (wine_folder_.empty()) {
    arguments.insert(arguments.begin(), join_path(KASURI_BIN_DIR, program));
  } else {
    arguments.insert(arguments.begin(), {"wine", join_path(wine_folder_, program + ".exe")});
  }
  environment.insert(environment.begin(), environment_.begin(), environment_.end());
  return std::make_unique<Process>(arguments, environment, folder_ / (name_of(program) + ".out"));
}

std::string Desktop::run(const std::vector<std::string>& arguments) {
  const std::string output = folder_ / "tool.out";
  if (Process(arguments, environment_, output).wait() == 127)
    throw std::runtime_error(arguments.front() + " is not installed");
  return read_file(output).value_or("");
}

void Desktop::focus(Process& program) {
  wait_for("a window", [&] {
    if (!program.running()) throw std::runtime_error("the program ended before it had a window");
    window_ = first_line(run(
        {"xdotool", "search", "--all", "--onlyvisible", "--pid", std::to_string(program.id())}));
    return !window_.empty();
  });
  run({"xdotool", "windowmove", window_, "0", "0", "windowraise", window_, "windowfocus", "--sync",
       window_});
}

void Desktop::focus_dialog(const std::string& title) {
  wait_for(title, [&] { return has_dialog(title); });
  run({"xdotool", "search", "--onlyvisible", "--name", title, "windowfocus", "--sync"});
}

bool Desktop::has_dialog(const std::string& title) {
  return !run({"xdotool", "search", "--onlyvisible", "--name", title}).empty();
}

void Desktop::drop(const std::string& path, Vec2 at) {
  drop_file(display_, std::stoul(window_), path, at);
}

std::string Desktop::screenshot() {
  return run({"import", "-window", "root", "-strip", "png:-"});
}

void Desktop::wait_for_change(std::string_view what) {
  const std::string before = screenshot();
  wait_for(what, [&] { return screenshot() != before; });
}

}  // namespace kasuri::testing
