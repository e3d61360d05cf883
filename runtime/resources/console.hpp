#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// A program's arguments and what it prints, in UTF-8 on every system.

namespace kasuri {

/// Without the program's name. On Windows, whose shells leave that to programs, `*` is expanded.
std::vector<std::string> program_arguments(int count, char** arguments);

/// It never throws, even where there is no console.
void print_text(std::FILE* stream, std::string_view text);

/// Runs a program that has a window, and gives its exit status. On Windows such a program prints to
/// the console that started it. If there is none and it fails, a box with this title says why.
int run_windowed(std::string_view failure_title, const std::function<int()>& program);

}  // namespace kasuri
