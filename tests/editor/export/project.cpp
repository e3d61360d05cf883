#include "project.hpp"

#include <algorithm>
#include <filesystem>

#include "runtime/media/image.hpp"
#include "shared/text/text.hpp"

namespace kasuri::testing {

ExportProject::ExportProject() {
  write_level("game/level.json", "Red Square");
  folder.write("game/art/red.png", red_png());
  folder.write("game/art/unused.png", "not in the game");

  for (const std::string system : {"web", "windows", "linux"}) {
    folder.write("templates/" + system + "/THIRD-PARTY-NOTICES.txt", "Notices\n<someone>\n");
  }
  std::filesystem::copy_file(source_path("runtime/player/web/page.html"),
                             folder / "templates/web/page.html");
  folder.write("templates/web/player.js", "play();");
  folder.write("templates/windows/player.exe", "a Windows program");
  folder.write("templates/linux/player", "a Linux program");
  folder.write("templates/linux/kasuri-libraries/libglfw.so.3", "a library");
}

void ExportProject::write_level(const std::string& path, const std::string& name,
                                const std::string& image) const {
  folder.write(path, R"({"format": 1, "rules": 1, "name": )" + in_quotes(name) + R"(,
"field": {"size": [100, 80]},
"types": {"square": {"category": "block", "size": [20, 20], "hitboxes": [{"radius": 30}],
  "sprite": {"image": )" +
                         in_quotes(image) + R"(}}},
"collisions": [],
"objects": [{"id": "a", "type": "square", "at": [50, 40]}]})");
}

ExportRequest ExportProject::request(ExportTarget target, const std::string& output) const {
  return {.source = folder / "game/level.json",
          .target = target,
          .output = folder / output,
          .templates = folder / "templates"};
}

std::vector<std::string> ExportProject::files_in(const std::string& name) const {
  namespace fs = std::filesystem;
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : fs::recursive_directory_iterator(folder / name, error)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder / name));
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string red_png() {
  return encode_png(Image::filled(4, 4, {255, 0, 0, 255}));
}

}  // namespace kasuri::testing
