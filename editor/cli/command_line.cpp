#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "editor/cli/subcommands.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

void declare(CLI::App& app, const Argument& argument) {
  if (argument.form == Argument::Form::flag) {
    CLI::Option* flag = app.add_flag(argument.name)->description(argument.help);
    if (!argument.excludes.empty()) flag->excludes(argument.excludes);
    return;
  }

  CLI::Option* option = app.add_option(argument.name)->description(argument.help);
  option->required(argument.required)->type_name(argument.value_name);
  if (argument.form == Argument::Form::texts && argument.name.starts_with('-')) {
    option->take_all();
  } else if (argument.form == Argument::Form::texts) {
    option->expected(1, -1)->allow_extra_args()->take_all();
  }
  if (!argument.excludes.empty()) option->excludes(argument.excludes);
}

/// What is wrong with an argument's value, if anything.
std::string fault_in(const Argument& argument, const Arguments& arguments) {
  const std::string text = arguments.text(argument.name);
  const std::string given = fmt::format("{} is {}, but must be", argument.name, in_quotes(text));

  if (argument.form == Argument::Form::number && !arguments.number(argument.name)) {
    return given + " a number, such as 2.5";
  }
  if (argument.form == Argument::Form::whole) {
    const auto whole = arguments.whole(argument.name);
    if (whole && *whole >= argument.least && *whole <= argument.most) return {};
    return fmt::format("{} a whole number from {} to {}", given, argument.least, argument.most);
  }

  const std::vector<std::string>& choices = argument.choices;
  if (choices.empty() || std::count(choices.begin(), choices.end(), text) > 0) return {};
  return fmt::format("{} one of {}{}", given, CLI::detail::join(choices, ", "),
                     suggestion(text, choices));
}

int run_parsed(const Subcommand& command, const CLI::App& app, const Console& console) {
  Arguments arguments;
  for (const Argument& argument : command.arguments) {
    const CLI::Option* option = app.get_option(argument.name.substr(0, argument.name.find(',')));
    if (option->count() == 0) continue;

    arguments.given[argument.name] = option->results();
    const std::string fault = fault_in(argument, arguments);
    if (!fault.empty()) return console.misuse(fault);
  }
  return command.run(arguments, console);
}

}  // namespace

int run_command_line(const std::vector<std::string>& words, const Console& console) {
  CLI::App app("Checks, plays, tunes, imports and exports Kasuri levels, with no window.",
               "kasuri");
  app.set_version_flag("--version", "kasuri " KASURI_VERSION);
  app.footer("Exit status: 0 done, 1 the input is at fault or a check failed, 2 wrong usage.");
  app.require_subcommand(1);

  const std::vector<Subcommand> commands = subcommands();
  std::vector<std::string> names;
  for (const Subcommand& command : commands) {
    names.push_back(command.name);
    CLI::App* added = app.add_subcommand(command.name, command.help);
    for (const Argument& argument : command.arguments) {
      declare(*added, argument);
    }
  }

  if (words.empty()) {
    console.err(app.help());
    return exit_usage;
  }
  if (!words[0].starts_with('-') && std::count(names.begin(), names.end(), words[0]) == 0) {
    return console.misuse("there is no command " + in_quotes(words[0]) +
                          suggestion(words[0], names));
  }

  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForVersion& version) {
    console.out(std::string(version.what()) + "\n");
    return exit_done;
  } catch (const CLI::Success&) {
    console.out(app.help());
    return exit_done;
  } catch (const CLI::ParseError& error) {
    return console.misuse(error.what());
  }

  const CLI::App& chosen = *app.get_subcommands().front();
  const auto index = std::find(names.begin(), names.end(), chosen.get_name()) - names.begin();
  return run_parsed(commands[static_cast<std::size_t>(index)], chosen, console);
}

}  // namespace kasuri
