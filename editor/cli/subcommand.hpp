#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/problem.hpp"

// How a command of `kasuri` declares itself. Only command_line.cpp sees the argument parser.

namespace kasuri {

constexpr int exit_done = 0;
constexpr int exit_failed = 1;  ///< The input is at fault, or a check failed.
constexpr int exit_usage = 2;

struct Argument {
  enum class Form { flag, text, texts, whole, number };

  std::string name;  ///< "LEVEL", "--ticks" or "-o,--output".
  Form form = Form::text;
  std::string help;
  std::string value_name;  ///< Such as "N", for an option's help.
  bool required = false;
  std::vector<std::string> choices;
  std::string excludes;     ///< The name of an earlier argument that cannot be given with it.
  std::uint64_t least = 0;  ///< For a whole number.
  std::uint64_t most = ~std::uint64_t{0};
};

/// What was given, by each argument's declared name. Numbers have been checked already.
struct Arguments {
  std::map<std::string, std::vector<std::string>, std::less<>> given;

  bool has(std::string_view name) const { return given.count(name) != 0; }
  std::vector<std::string> texts(std::string_view name) const;

  /// Empty when it was not given.
  std::string text(std::string_view name) const;
  std::optional<std::uint64_t> whole(std::string_view name) const;
  std::optional<double> number(std::string_view name) const;
};

/// Where a command writes. Results go to `out`; messages and progress go to `err`.
struct Console {
  std::function<void(std::string_view)> out;
  std::function<void(std::string_view)> err;

  /// Writes each as a line to `err`, and gives exit_failed.
  int fail(const Problem& problem) const;
  int fail(const std::vector<Problem>& problems) const;

  /// Says what is wrong with the arguments, and gives exit_usage.
  int misuse(const std::string& message) const;
};

/// As `--json` prints it.
Value problem_value(const Problem& problem);

struct Subcommand {
  std::string name;
  std::string help;
  std::vector<Argument> arguments;
  int (*run)(const Arguments& arguments, const Console& console) = nullptr;
};

}  // namespace kasuri
