#include "imported.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "runtime/resources/resources.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/rasterise.hpp"
#include "runtime/stage/check.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/packages.hpp"

namespace kasuri::testing {
namespace {

template <class T>
T or_thrown(Result<T> result) {
  if (!result) throw std::runtime_error(describe(result.error()));
  return std::move(*result);
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) {
    word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return word + "'";
}

}  // namespace

Import imported(const std::string& path) {
  return or_thrown(read_import(path));
}

Import imported_text(const std::string& text, const std::string& path) {
  return or_thrown(parse_import(text, path));
}

std::string import_refusal(const std::string& text, const std::string& path) {
  const auto import = parse_import(text, path);
  return import ? "accepted" : describe(import.error());
}

bool has_note(const Import& import, std::string_view words) {
  return std::any_of(import.notes.begin(), import.notes.end(), [&](const Problem& note) {
    return note.message.find(words) != std::string::npos;
  });
}

Assets assets_in(const Import& import, const Level& level) {
  Assets assets = list_assets(level);
  for (auto& entry : assets) {
    const auto file = import.files.find(entry.first);
    if (file != import.files.end()) entry.second.bytes = file->second;
  }
  return assets;
}

Stage stage_of(const Import& import, std::size_t level) {
  const ImportedLevel& made = import.levels.at(level);
  const Level saved = or_thrown(parse_level(write_level(made.level), made.file)).level;
  const Assets assets = assets_in(import, saved);
  for (const Problem& problem : check(saved, assets)) {
    if (problem.severity == Severity::error) throw std::runtime_error(describe(problem));
  }
  return or_thrown(compile(saved, assets));
}

const Object& object_in(const Level& level, std::string_view id) {
  return level.objects[level.objects.index_of(id).value()];
}

Parts parts_in(const Level& level, std::string_view id) {
  return parts_of(level, object_in(level, id));
}

Image picture_of(const Level& level, const Assets& assets) {
  Pictures pictures(game_fonts());
  DrawList list;
  list.begin(settings_of(level).field.size);
  for (const Object& object : level.objects) {
    Parts parts = parts_of(level, object);
    parts.face = false;
    draw_object(list, pictures, assets, parts, {object.at});
  }
  return rasterise(list, pictures);
}

bool tiled_is_installed() {
  return !package_files("tiled", "/bin/").empty();
}

void run_tiled(const std::string& program, const std::vector<std::string>& arguments,
               const TempFolder& home) {
  std::string command = "QT_QPA_PLATFORM=offscreen LC_ALL=C.UTF-8";
  for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
    command += std::string(" ") + name + "=" + shell_word(home.path());
  }
  command += " " + program;
  for (const std::string& argument : arguments) {
    command += " " + shell_word(argument);
  }
  if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
}

double share_that_differs(const Image& a, const Image& b) {
  constexpr int clearly = 60;

  double covered = 0;
  double different = 0;
  for (int y = 0; y < std::min(a.height, b.height); ++y) {
    for (int x = 0; x < std::min(a.width, b.width); ++x) {
      const Color p = a.at(x, y);
      const Color q = b.at(x, y);
      const auto apart = [&](int from, int to) { return std::abs(from * p.a - to * q.a) / 255; };
      if (p.a < clearly && q.a < clearly) continue;

      ++covered;
      if (std::max({apart(p.r, q.r), apart(p.g, q.g), apart(p.b, q.b), apart(255, 255)}) >
          clearly) {
        ++different;
      }
    }
  }
  return covered == 0 ? 1 : different / covered;
}

}  // namespace kasuri::testing
