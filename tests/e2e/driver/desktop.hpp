#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/geometry/vec2.hpp"
#include "tests/support/files.hpp"

namespace kasuri::testing {

/// Checks a condition until it holds. After two minutes it throws, saying what it waited for.
void wait_for(std::string_view what, const std::function<bool()>& condition);

/// A running program, which is killed with this value.
class Process {
 public:
  /// Its standard output goes to the file `output`. Each of `environment` is "NAME=value".
  Process(const std::vector<std::string>& arguments, const std::vector<std::string>& environment,
          const std::string& output);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  int id() const { return id_; }
  bool running();

  /// Its exit status, or 128 and the signal that ended it.
  int wait();
  void kill(int signal);

 private:
  int id_ = 0;
  std::optional<int> status_;
};

/// An X server of its own, with an empty home for the programs on it.
class Desktop {
 public:
  explicit Desktop(int width = 1600, int height = 1000);

  const TempFolder& folder() const { return folder_; }

  /// From now on, programs are those for Windows in this folder.
  void use_wine(std::string folder) { wine_folder_ = std::move(folder); }

  /// Starts one of Kasuri's programs, such as "kasuri-player".
  std::unique_ptr<Process> start(const std::string& program, std::vector<std::string> arguments,
                                 std::vector<std::string> environment = {});

  /// Runs a tool on this display, and returns what it printed.
  std::string run(const std::vector<std::string>& arguments);

  /// Waits for a program's window, puts it in the screen's corner, and gives it the keyboard.
  void focus(Process& program);

  /// For a window of the system's, by its title. It too waits.
  void focus_dialog(const std::string& title);
  bool has_dialog(const std::string& title);

  /// Drops a file on the window that was given the keyboard last.
  void drop(const std::string& path, Vec2 at);

  /// The screen as a PNG.
  std::string screenshot();
  void wait_for_change(std::string_view what);

 private:
  TempFolder folder_;
  std::unique_ptr<Process> server_;
  std::vector<std::string> environment_;
  std::string display_;
  std::string window_;
  std::string wine_folder_;
};

}  // namespace kasuri::testing
