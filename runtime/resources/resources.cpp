#include "runtime/resources/resources.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <string_view>

#include "shared/format/files.hpp"
#include "shared/format/native_path.hpp"
#include "shared/format/pack_file.hpp"

#ifdef _WIN32
#include <windows.h>

#include "shared/format/wide_text.hpp"
#endif

namespace kasuri {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name) {
#ifdef _WIN32
  const wchar_t* value = _wgetenv(fs::path(name).c_str());
  return value == nullptr ? "" : path_text(value);
#else
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
#endif
}

/// XDG says that a relative path in one of its variables is to be ignored.
std::string user_folder([[maybe_unused]] const char* variable,
                        [[maybe_unused]] const char* under_home) {
#ifdef _WIN32
  return environment("APPDATA");
#else
  const std::string chosen = environment(variable);
  return chosen.starts_with('/') ? chosen : join_path(environment("HOME"), under_home);
#endif
}

/// The files that suit a role, best first.
std::vector<std::string_view> font_names(FontRole role) {
  switch (role) {
    case FontRole::text:
      return {"Inter-Regular.otf", "Inter-Regular.ttf",          "NotoSans-Regular.ttf",
              "DejaVuSans.ttf",    "LiberationSans-Regular.ttf", "segoeui.ttf"};
    case FontRole::strong:
      return {"Inter-SemiBold.otf",  "Inter-SemiBold.ttf",      "NotoSans-Bold.ttf",
              "DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf", "seguisb.ttf"};
    case FontRole::japanese:
      return {"VL-PGothic-Regular.ttf", "VL-Gothic-Regular.ttf", "ipagp.ttf",
              "NotoSansCJK-Regular.ttc", "msgothic.ttc"};
    case FontRole::chinese_korean:
      return {"wqy-microhei.ttc", "NotoSansCJK-Regular.ttc", "msyh.ttc"};
    case FontRole::icons:
      break;
  }
  return {"fontawesome-webfont.ttf", "FontAwesome.otf"};
}

std::vector<std::string> font_folders() {
#ifdef _WIN32
  return {join_path(environment("WINDIR"), "Fonts")};
#else
  return {join_path(share_folder(), "fonts"), "/usr/share/fonts", "/usr/local/share/fonts",
          join_path(user_folder("XDG_DATA_HOME", ".local/share"), "fonts")};
#endif
}

}  // namespace

std::string program_path() {
#ifdef _WIN32
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return from_windows_path(path);
#else
  std::error_code error;
  return path_text(fs::read_symlink("/proc/self/exe", error));
#endif
}

std::string share_folder() {
#ifdef _WIN32
  return join_path(folder_of(program_path()), "share");
#else
  return join_path(folder_of(program_path()), "../share/kasuri");
#endif
}

std::string samples_folder() {
  return real_path(join_path(share_folder(), "levels"));
}

std::string templates_folder() {
  return join_path(share_folder(), "templates");
}

std::string sample_pack() {
  const std::string folder = samples_folder();
  for (const std::string& name : names_in(folder)) {
    if (extension_of(name) == pack_extension) return join_path(folder, name);
  }
  return "";
}

std::string config_folder() {
  return join_path(user_folder("XDG_CONFIG_HOME", ".config"), "kasuri");
}

std::string data_folder() {
  return join_path(user_folder("XDG_DATA_HOME", ".local/share"), "kasuri");
}

std::string state_folder() {
  return join_path(user_folder("XDG_STATE_HOME", ".local/state"), "kasuri");
}

std::string cache_folder() {
  return join_path(user_folder("XDG_CACHE_HOME", ".cache"), "kasuri");
}

std::string find_font(FontRole role) {
  const std::vector<std::string_view> names = font_names(role);
  std::string own = join_path(share_folder(), "fonts/" + std::string(names.front()));
  if (file_exists(own)) return own;

  auto best = names.end();
  std::string found;

  for (const std::string& folder : font_folders()) {
    std::error_code error;
    fs::recursive_directory_iterator it(native_path(folder),
                                        fs::directory_options::skip_permission_denied, error);
    for (; !error && it != fs::recursive_directory_iterator(); it.increment(error)) {
      const auto name = std::find(names.begin(), best, path_text(it->path().filename()));
      if (name == best || !file_exists(path_text(it->path()))) continue;

      best = name;
      found = path_text(it->path());
      if (best == names.begin()) return found;
    }
  }
  return found;
}

std::vector<std::shared_ptr<const std::string>> game_fonts() {
  std::vector<std::shared_ptr<const std::string>> fonts;
  for (const FontRole role : {FontRole::strong, FontRole::japanese, FontRole::chinese_korean}) {
    const std::string path = find_font(role);
    if (path.empty()) continue;

    if (auto bytes = read_file(path, limits::asset_bytes)) {
      fonts.push_back(std::make_shared<const std::string>(std::move(*bytes)));
    }
  }
  return fonts;
}

}  // namespace kasuri
