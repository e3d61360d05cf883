#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "runtime/resources/console.hpp"
#include "shared/format/wide_text.hpp"

// The C library's documented way to wide arguments, which is in none of MinGW's headers.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment,
                              int expand_wildcards, int* start_info);

namespace kasuri {
namespace {

/// A program with a window has no console of its own. Null if none started it either.
HANDLE parent_console() {
  static HANDLE console = AttachConsole(ATTACH_PARENT_PROCESS) == 0
                              ? nullptr
                              : CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                            FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr);
  return console;
}

HANDLE handle_of(std::FILE* stream) {
  const std::intptr_t handle = _fileno(stream) < 0 ? -1 : _get_osfhandle(_fileno(stream));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as a number.
  return handle < 0 ? parent_console() : reinterpret_cast<HANDLE>(handle);
}

/// The first of the errors that had nowhere to go.
std::string unseen_errors;
constexpr std::size_t most_unseen_bytes = 2000;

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
  if (handle == nullptr) {
    if (stream == stderr && unseen_errors.size() < most_unseen_bytes) unseen_errors += text;
    return;
  }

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

  const int status = program();
  if (status != 0 && !unseen_errors.empty()) {
    MessageBoxW(nullptr, to_wide(unseen_errors).c_str(), to_wide(failure_title).c_str(),
                MB_OK | MB_ICONERROR);
  }
  return status;
}

}  // namespace kasuri
