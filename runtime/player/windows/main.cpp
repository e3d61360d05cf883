// The player of Windows exports. Its game is appended to it.

#include <io.h>
#include <windows.h>

#include <cstdio>
#include <filesystem>

#include "runtime/player/bundled_game.hpp"
#include "runtime/player/program.hpp"
#include "runtime/resources/resources.hpp"

namespace {

/// The program has no console of its own. Started from one, it prints there. Returns whether what
/// it prints goes anywhere.
bool reach_console() {
  if (_fileno(stderr) >= 0 && _get_osfhandle(_fileno(stderr)) >= 0) return true;
  if (AttachConsole(ATTACH_PARENT_PROCESS) == 0) return false;

  SetConsoleOutputCP(CP_UTF8);
  const bool redirected = _fileno(stdout) >= 0 && _get_osfhandle(_fileno(stdout)) >= 0;
  return (redirected || std::freopen("CONOUT$", "w", stdout) != nullptr) &&
         std::freopen("CONOUT$", "w", stderr) != nullptr;
}

std::string utf8_of(const std::filesystem::path& text) {
  const std::u8string bytes = text.u8string();
  return {bytes.begin(), bytes.end()};
}

/// Keeps what the player prints, to show it in a box if the game cannot run.
int run_without_console(const std::vector<std::string>& arguments,
                        std::optional<kasuri::GameFiles> game) {
  std::error_code error;
  const std::filesystem::path log = std::filesystem::temp_directory_path(error) /
                                    ("kasuri-" + std::to_string(GetCurrentProcessId()) + ".log");
  // D removes the file when it is closed.
  const bool logging = _wfreopen(log.c_str(), L"w+D", stderr) != nullptr;

  const int status = kasuri::run_player(arguments, std::move(game));
  if (status == 0 || !logging) return status;

  std::string message(2000, '\0');
  std::fseek(stderr, 0, SEEK_SET);
  message.resize(std::fread(message.data(), 1, message.size(), stderr));
  std::wstring wide(message.size(), L'\0');
  MultiByteToWideChar(CP_UTF8, 0, message.data(), static_cast<int>(message.size()), wide.data(),
                      static_cast<int>(wide.size()));
  MessageBoxW(nullptr, wide.c_str(), L"The game cannot start", MB_OK | MB_ICONERROR);
  return status;
}

}  // namespace

// Only the wide arguments hold every name, whatever the system's language.
int wmain(int argc, wchar_t** argv) {
  std::vector<std::string> arguments;
  for (int i = 1; i < argc; ++i) {
    arguments.push_back(utf8_of(argv[i]));
  }

  // Nothing is typed in a game, and an input method that is on would take its letter keys.
  ImmDisableIME(0);
  // Sleeps and waits otherwise last a multiple of 15.6 ms. Windows undoes this at the exit.
  timeBeginPeriod(1);

  auto game = kasuri::bundled_game(kasuri::program_path());
  if (!reach_console()) return run_without_console(arguments, std::move(game));
  return kasuri::run_player(arguments, std::move(game));
}
