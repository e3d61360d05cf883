#pragma once

#include "editor/cli/subcommand.hpp"

namespace kasuri {

Subcommand check_subcommand();
Subcommand fmt_subcommand();
Subcommand upgrade_subcommand();
Subcommand run_subcommand();
Subcommand verify_subcommand();
Subcommand tune_subcommand();
Subcommand runs_subcommand();
Subcommand export_subcommand();
Subcommand import_subcommand();
Subcommand schema_subcommand();

/// In the order that `kasuri --help` lists them.
std::vector<Subcommand> subcommands();

/// Runs `kasuri` with these arguments, less the program's name. Gives the exit status.
int run_command_line(const std::vector<std::string>& words, const Console& console);

}  // namespace kasuri
