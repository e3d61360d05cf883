#include <cstdio>

#include "editor/cli/subcommands.hpp"
#include "editor/exchange/export/player_template.hpp"
#include "editor/system/child_process.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Asks, if there is someone to answer.
bool agrees_to_build(ExportTarget target, const Console& console) {
  if (!has_terminal()) return false;

  console.err(template_build_notice(target) + "\nBuild it now? [Y/n] ");
  const int answer = std::getchar();
  return answer == '\n' || answer == 'y' || answer == 'Y';
}

int export_file(const Arguments& arguments, const Console& console) {
  const ExportRequest request{.source = arguments.text("FILE"),
                              .target = *find_export_target(arguments.text("--to")),
                              .output = arguments.text("-o,--output"),
                              .allow_outside = arguments.has("--allow-outside"),
                              .overlays = arguments.has("--overlays"),
                              .scale = arguments.number("--scale").value_or(1)};
  if (request.target != ExportTarget::png && (request.overlays || arguments.has("--scale"))) {
    return console.misuse("--overlays and --scale are only for --to png");
  }
  if (request.scale <= 0) return console.misuse("--scale must be above 0");

  ExportReport report = export_game(request);
  const bool can_build =
      report.refused_for(no_template_code) && can_build_templates(request.templates);
  if (can_build && (arguments.has("--build") || agrees_to_build(request.target, console))) {
    const auto built = build_template(request.target, request.templates);
    if (!built) return console.fail(built.error());
    report = export_game(request);
  }

  for (const Problem& problem : report.problems) {
    console.err(describe(problem) + "\n");
  }
  if (report.refused_for(outside_project_code)) {
    console.err("Nothing was exported. To include those files, add --allow-outside.\n");
  } else if (report.refused_for(no_template_code) && can_build) {
    console.err("Nothing was exported. Add --build, or run scripts/build first.\n");
  }
  if (!report.done()) return exit_failed;

  for (const std::string& path : report.used) {
    console.err("included " + in_quotes(path) + "\n");
  }
  console.out(report.result + "\n");
  return exit_done;
}

}  // namespace

Subcommand export_subcommand() {
  using Form = Argument::Form;
  return {"export",
          "Make a game, a picture, a Tiled map, or hitboxes for another engine",
          {{"FILE", Form::text, "A level or a pack", "", true},
           {"--to", Form::text,
            "What to make: web, windows, linux, png, tiled, hitboxes (JSON), lua, c or godot",
            "TARGET", true, export_target_names()},
           {"-o,--output", Form::text,
            "A folder for windows, linux and godot, and else a file; a game's may end in .zip",
            "PATH", true},
           {"--overlays", Form::flag, "For png: draw hitboxes and zones"},
           {"--scale", Form::number, "For png: pixels to one of the field (default: 1)", "N"},
           {"--allow-outside", Form::flag, "Include files from outside FILE's folder"},
           {"--build", Form::flag, "Build a missing player template without asking"}},
          export_file};
}

}  // namespace kasuri
