#include "runtime/resources/console.hpp"

namespace kasuri {

std::vector<std::string> program_arguments(int count, char** arguments) {
  return {arguments + 1, arguments + count};
}

void print_text(std::FILE* stream, std::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
}

int run_windowed(std::string_view /*failure_title*/, const std::function<int()>& program) {
  return program();
}

}  // namespace kasuri
