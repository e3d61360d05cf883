#include "editor/cli/manual/manual.hpp"

#include <fmt/core.h>

namespace kasuri {

namespace {

bool is_option(const Argument& argument) {
  return argument.name.starts_with('-');
}

/// "-o,--output" with another separator.
std::string spellings(const Argument& argument, std::string_view separator) {
  std::string names = argument.name;
  const std::size_t comma = names.find(',');
  return comma == std::string::npos ? names : names.replace(comma, 1, separator);
}

std::string as_roff(std::string_view text) {
  std::string roff = "\\&";
  for (const char c : text) {
    roff += c == '-' ? "\\-" : c == '\\' ? "\\e" : std::string(1, c);
  }
  return roff;
}

/// As it is typed, with `names` for its name.
std::string with_value_name(const Argument& argument, const std::string& names) {
  const std::string more = argument.form == Argument::Form::texts ? "..." : "";
  const bool has_value = is_option(argument) && !argument.value_name.empty();
  return names + (has_value ? " " + argument.value_name : "") + more;
}

std::string man_section(const Subcommand& command) {
  std::string usage = "kasuri " + command.name;
  std::string list;
  for (const Argument& argument : command.arguments) {
    if (argument.required) {
      usage += " " + with_value_name(argument, argument.name.substr(0, argument.name.find(',')));
    }
    list += fmt::format(".TP\n.B {}\n{}\n",
                        as_roff(with_value_name(argument, spellings(argument, ", "))),
                        as_roff(argument.help));
  }
  return fmt::format(".SS {}\n{}.\n{}", as_roff(usage), as_roff(command.help), list);
}

/// A branch of the `case` that finds the words which can come next.
std::string completion_branch(const Subcommand& command) {
  std::string options;
  std::string values;
  for (const Argument& argument : command.arguments) {
    if (!is_option(argument)) continue;
    options += spellings(argument, " ") + " ";
    if (argument.choices.empty()) continue;

    std::string choices;
    for (const std::string& choice : argument.choices) {
      choices += choice + " ";
    }
    values +=
        fmt::format("    '{} {}'*) words='{}' ;;\n", command.name, argument.name + " ", choices);
  }
  return values + fmt::format("    '{} '*' -') words='{}--help' ;;\n", command.name, options);
}

}  // namespace

std::string man_page(const std::vector<Subcommand>& commands) {
  std::string page = R"(.TH KASURI 1 "" Kasuri
.ad l
.nh
.SH NAME
kasuri \- check, play, tune, import and export levels of 2D arcade games
.SH SYNOPSIS
.B kasuri
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
The command line of Kasuri, a level and hitbox editor. It needs no display.
Results go to standard output, and messages to standard error.
.SH COMMANDS
)";
  for (const Subcommand& command : commands) {
    page += man_section(command);
  }
  return page + R"(.SH EXIT STATUS
0 when done, even if a game was lost.
1 when the input is at fault, or a check failed.
2 for wrong usage.
.SH SEE ALSO
.BR kasuri\-editor (1),
.BR kasuri\-player (1),
and the manual in
.IR share/doc/kasuri/docs .
)";
}

std::string bash_completion(const std::vector<Subcommand>& commands) {
  std::string names;
  std::string branches;
  for (const Subcommand& command : commands) {
    names += command.name + " ";
    branches += completion_branch(command);
  }

  return fmt::format(
      R"(# Completion of kasuri, for bash. Where it has no words to offer, files are completed.
_kasuri() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  case "${{COMP_WORDS[1]}} $previous ${{typed:0:1}}" in
{}  esac
  ((COMP_CWORD > 1)) || words='{}--help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _kasuri kasuri
)",
      branches, names);
}

}  // namespace kasuri
