#include "editor/cli/subcommands.hpp"

#include "shared/format/document_kind.hpp"
#include "shared/format/library_file.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/format/schema.hpp"

namespace kasuri {

Subcommand schema_subcommand() {
  return {"schema",
          "Print the JSON Schema of a level, a library or a pack",
          {{"KIND",
            Argument::Form::text,
            "level (the default), library or pack",
            "",
            false,
            {"level", "library", "pack"}}},
          [](const Arguments& arguments, const Console& console) {
            const std::string kind = arguments.text("KIND");
            console.out(kind == "pack"      ? schema_of(pack_record(pack_format))
                        : kind == "library" ? library_schema()
                                            : level_schema());
            return exit_done;
          }};
}

std::vector<Subcommand> subcommands() {
  std::vector<Subcommand> all;
  all.push_back(check_subcommand());
  all.push_back(fmt_subcommand());
  all.push_back(upgrade_subcommand());
  all.push_back(run_subcommand());
  all.push_back(verify_subcommand());
  all.push_back(tune_subcommand());
  all.push_back(runs_subcommand());
  all.push_back(export_subcommand());
  all.push_back(import_subcommand());
  all.push_back(schema_subcommand());
  return all;
}

}  // namespace kasuri
