#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <filesystem>

#include "runtime/resources/console.hpp"
#include "shared/format/wide_text.hpp"

// The C library's documented way to wide arguments, which is in none of MinGW's headers.
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment,
                              int expand_wildcards, int* start_info);

namespace kasuri {
namespace {

/// Null if it leads nowhere.
HANDLE handle_of(std::FILE* stream) {
  const std::intptr_t handle = _fileno(stream) < 0 ? -1 : _get_osfhandle(_fileno(stream));
  return handle < 0 ? nullptr : reinterpret_cast<HANDLE>(handle);
}

/// Returns whether errors now go anywhere.
bool reach_console() {
  if (handle_of(stderr) != nullptr) return true;
  if (AttachConsole(ATTACH_PARENT_PROCESS) == 0) return false;

  // A console is only known for one if it can be read too.
  return (handle_of(stdout) != nullptr || std::freopen("CONOUT$", "w+", stdout) != nullptr) &&
         std::freopen("CONOUT$", "w+", stderr) != nullptr;
}

}  // namespace

std::vector<std::string> program_arguments(int count, char** /*arguments*/) {
  wchar_t** wide = nullptr;
  wchar_t** environment = nullptr;
  int start_info = 0;
  __wgetmainargs(&count, &wide, &environment, 1, &start_info);

  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) {
    arguments.push_back(from_wide(wide[i]));
  }
  return arguments;
}

void print_text(std::FILE* stream, std::string_view text) {
  HANDLE handle = handle_of(stream);
  if (handle == nullptr) return;

  // A console shows wide text whatever its code page. A file or a pipe gets the same bytes as on
  // any other system.
  if (DWORD mode = 0; GetConsoleMode(handle, &mode) != 0) {
    const std::wstring wide = to_wide(text);
    DWORD written = 0;
    WriteConsoleW(handle, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
  } else {
    _setmode(_fileno(stream), _O_BINARY);
    std::fwrite(text.data(), 1, text.size(), stream);
  }
}

int run_windowed(std::string_view failure_title, const std::function<int()>& program) {
  // Sleeps and waits otherwise last a multiple of 15.6 ms. Windows undoes this at the exit.
  timeBeginPeriod(1);
  if (reach_console()) return program();

  std::error_code error;
  const std::filesystem::path log = std::filesystem::temp_directory_path(error) /
                                    ("kasuri-" + std::to_string(GetCurrentProcessId()) + ".log");
  // D removes the file when it is closed.
  const bool logging = _wfreopen(log.c_str(), L"w+bD", stderr) != nullptr;
  if (!logging) std::freopen("NUL", "w", stderr);

  const int status = program();
  if (status == 0 || !logging) return status;

  std::string message(2000, '\0');
  std::fseek(stderr, 0, SEEK_SET);
  message.resize(std::fread(message.data(), 1, message.size(), stderr));
  MessageBoxW(nullptr, to_wide(message).c_str(), to_wide(failure_title).c_str(),
              MB_OK | MB_ICONERROR);
  return status;
}

}  // namespace kasuri
