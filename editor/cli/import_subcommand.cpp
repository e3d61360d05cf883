#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/cli/subcommands.hpp"
#include "editor/exchange/art/import.hpp"
#include "editor/system/disk.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// From such as "8x2".
std::optional<std::array<int, 2>> whole_pair(const std::string& text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos) return std::nullopt;

  std::array<int, 2> pair{};
  for (std::size_t i = 0; i < 2; ++i) {
    const double number =
        parse_decimal(i == 0 ? text.substr(0, cross) : text.substr(cross + 1)).value_or(0);
    if (number < 1 || number > limits::image_side || number != std::floor(number))
      return std::nullopt;
    pair.at(i) = static_cast<int>(number);
  }
  return pair;
}

/// The error is what is wrong with the arguments.
tl::expected<sprites::ArtOptions, std::string> art_options(const Arguments& arguments) {
  sprites::ArtOptions options{.tag_rows = arguments.has("--row-clips")};
  if (const auto length = arguments.whole("--frame-ms"))
    options.milliseconds = static_cast<double>(*length);

  sprites::SheetGrid grid{.margin = static_cast<int>(arguments.whole("--margin").value_or(0)),
                          .spacing = static_cast<int>(arguments.whole("--spacing").value_or(0))};
  if (arguments.has("--cell")) {
    const auto size = whole_pair(arguments.text("--cell"));
    if (!size) return tl::make_unexpected("--cell needs a width and a height, such as 32x48");
    grid.width = (*size)[0];
    grid.height = (*size)[1];
  } else if (arguments.has("--grid") && arguments.text("--grid") != "auto") {
    options.cells = whole_pair(arguments.text("--grid"));
    if (!options.cells)
      return tl::make_unexpected("--grid needs columns and rows, such as 8x2, or auto");
  } else if (arguments.has("--margin") || arguments.has("--spacing")) {
    return tl::make_unexpected("--margin and --spacing need --cell, or --grid with its numbers");
  }

  if (arguments.has("--cell") || arguments.has("--grid")) options.grid = grid;
  return options;
}

Value import_json(const Import& import, const std::string& folder) {
  std::vector<Value> levels(import.levels.size());
  std::ranges::transform(import.levels, levels.begin(),
                         [&](const ImportedLevel& level) { return join_path(folder, level.file); });
  std::vector<Value> problems(import.notes.size());
  std::ranges::transform(import.notes, problems.begin(), problem_value);

  return Value::record({{"levels", Value::list(std::move(levels))},
                        {"pack", import.pack ? join_path(folder, import.pack_file) : Value()},
                        {"problems", Value::list(std::move(problems))}});
}

int write_and_list(const Import& import, const std::string& summary, const Arguments& arguments,
                   const Console& console) {
  const std::string folder = arguments.text("-o,--output");
  auto written =
      write_import(import, folder, arguments.has("--force") ? Existing::replace : Existing::keep);
  if (!written) {
    if (written.error().code == "exists") written.error().message += "; --force replaces it";
    return console.fail(written.error());
  }

  if (arguments.has("--json")) {
    console.out(json_document(import_json(import, folder)));
    return exit_done;
  }
  for (const Problem& note : import.notes) {
    console.err(describe(note) + "\n");
  }
  for (const ImportedLevel& level : import.levels) {
    console.out(join_path(folder, level.file) + "\n");
  }
  if (import.pack) console.out(join_path(folder, import.pack_file) + "\n");
  console.err(summary + "\n");
  return exit_done;
}

std::string art_summary(const sprites::ArtImport& made) {
  const sprites::ArtType& art = made.art;
  const bool updates = made.import.levels.front().updates;
  std::string text =
      fmt::format("{} {} from this {}", updates ? "Updated the level with" : "Imported",
                  summary_of(art), name_of(art.format));

  if (const auto& grid = art.options.grid) {
    text += fmt::format(", in cells of {}x{} (--grid or --cell sets others)", grid->width,
                        grid->height);
  }
  if (art.format == ImportFormat::numbered_frames && art.options.files.empty() &&
      !is_folder(made.import.source)) {
    text += " (--grid auto takes the one file alone)";
  }
  return text;
}

int import_file(const Arguments& arguments, const Console& console) {
  const std::string folder = arguments.text("-o,--output");
  if (folder.empty()) return console.misuse("-o needs the name of a folder");

  const auto options = art_options(arguments);
  if (!options) return console.misuse(options.error());

  const std::vector<std::string> files = arguments.texts("FILE");
  sprites::ArtSource source{files.front(), *options};
  if (files.size() > 1) {
    for (const std::string& file : files) {
      if (file_exists(file) && sprites::art_format_of(file) != ImportFormat::plain_sheet) {
        return console.misuse("several files must be the frames of one animation, and " +
                              in_quotes(file) + " is no still picture");
      }
    }
    if (options->grid || options->tag_rows) return console.misuse("a grid is for one picture");

    source = sprites::source_of_frames(files);
    source.options.milliseconds = options->milliseconds;
  }

  if (source.options != sprites::ArtOptions() || sprites::art_format_of(source.path)) {
    const auto made = sprites::import_art(source, folder);
    if (!made) return console.fail(made.error());
    return write_and_list(made->import, art_summary(*made), arguments, console);
  }

  const auto import = read_import(source.path);
  if (!import) return console.fail(import.error());

  const std::string summary =
      fmt::format("Imported {} from this {}", summary_of(*import), name_of(import->format));
  return write_and_list(*import, summary, arguments, console);
}

}  // namespace

Subcommand import_subcommand() {
  using Form = Argument::Form;
  const auto pixels = [](const char* name, const char* help) {
    return Argument{.name = name,
                    .form = Form::whole,
                    .help = help,
                    .value_name = "N",
                    .most = limits::image_side};
  };

  return {"import",
          "Make levels from art, a BulletML pattern, an LBreakout level set or a Tiled map",
          {{"FILE", Form::texts, "The file to import; or a folder of frames, or several frames", "",
            true},
           {"-o,--output", Form::text, "The folder for the levels and their files", "DIR", true},
           {"--force", Form::flag, "Replace files there that differ"},
           {"--json", Form::flag, "Print JSON"},
           {"--grid", Form::text, "Cut a picture into these columns and rows, or as is proposed",
            "CxR|auto"},
           {.name = "--cell",
            .help = "Cut a picture into cells of this size",
            .value_name = "WxH",
            .excludes = "--grid"},
           pixels("--margin", "The pixels around the grid"),
           pixels("--spacing", "The pixels between its cells"),
           {"--row-clips", Form::flag, "Make a clip of each row of the grid"},
           {.name = "--frame-ms",
            .form = Form::whole,
            .help = "The length of every frame of the art, in milliseconds",
            .value_name = "N",
            .least = 1,
            .most = 60'000}},
          import_file};
}

}  // namespace kasuri
