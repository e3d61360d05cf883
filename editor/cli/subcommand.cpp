#include "editor/cli/subcommand.hpp"

#include <charconv>

#include "shared/text/text.hpp"

namespace kasuri {

std::vector<std::string> Arguments::texts(std::string_view name) const {
  const auto found = given.find(name);
  return found == given.end() ? std::vector<std::string>() : found->second;
}

std::string Arguments::text(std::string_view name) const {
  const std::vector<std::string> all = texts(name);
  return all.empty() ? std::string() : all.back();
}

std::optional<std::uint64_t> Arguments::whole(std::string_view name) const {
  const std::string digits = text(name);
  const char* end = digits.data() + digits.size();
  std::uint64_t number = 0;
  const auto read = std::from_chars(digits.data(), end, number);
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  return number;
}

std::optional<double> Arguments::number(std::string_view name) const {
  return parse_decimal(text(name));
}

int Console::fail(const Problem& problem) const {
  err(describe(problem) + "\n");
  return exit_failed;
}

int Console::fail(const std::vector<Problem>& problems) const {
  for (const Problem& problem : problems) {
    fail(problem);
  }
  return exit_failed;
}

int Console::misuse(const std::string& message) const {
  err("kasuri: " + message + "\nRun with --help for more.\n");
  return exit_usage;
}

Value problem_value(const Problem& problem) {
  Value value =
      Value::record({{"file", problem.file},
                     {"line", problem.line},
                     {"column", problem.column},
                     {"severity", problem.severity == Severity::error ? "error" : "warning"},
                     {"code", problem.code},
                     {"path", problem.place.text()},
                     {"pointer", problem.place.pointer()},
                     {"message", problem.message}});
  return problem.fix ? value.with("fix", problem.fix->label) : value;
}

}  // namespace kasuri
