#include <dlfcn.h>

#include <cstdint>

#include "runtime/platform/pad_table.hpp"

namespace kasuri {
namespace {

template <typename Function>
Function* sdl_function(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

}  // namespace

std::string system_pad_table() {
  // It stays loaded: some of the libraries that it brings cannot be unloaded safely.
  void* sdl = dlopen("libSDL2-2.0.so.0", RTLD_LAZY | RTLD_LOCAL);
  if (sdl == nullptr) return {};

  auto* const set_hint = sdl_function<int(const char*, const char*)>(sdl, "SDL_SetHint");
  auto* const start = sdl_function<int(std::uint32_t)>(sdl, "SDL_Init");
  auto* const stop = sdl_function<void()>(sdl, "SDL_Quit");
  auto* const release = sdl_function<void(void*)>(sdl, "SDL_free");
  auto* const count = sdl_function<int()>(sdl, "SDL_GameControllerNumMappings");
  auto* const line_at = sdl_function<char*(int)>(sdl, "SDL_GameControllerMappingForIndex");

  // The newest of these came with SDL 2.0.6.
  if (line_at == nullptr) return {};

  // SDL must neither take the pads from the kernel's drivers, nor the signals from the program.
  set_hint("SDL_JOYSTICK_HIDAPI", "0");
  set_hint("SDL_NO_SIGNAL_HANDLERS", "1");

  constexpr std::uint32_t game_controllers = 0x2000;
  std::string table;
  const int lines = start(game_controllers) == 0 ? count() : 0;
  for (int i = 0; i < lines; ++i) {
    char* line = line_at(i);
    if (line != nullptr) table.append(line).append("\n");
    release(line);
  }
  stop();
  return table;
}

}  // namespace kasuri
