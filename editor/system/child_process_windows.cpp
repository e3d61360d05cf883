#include "editor/system/child_process.hpp"

// Child processes only build player templates, and the packages for Windows come with those.

namespace kasuri {

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> words,
                                                          const std::string& /*log*/) {
  return failure("cannot-start", words.front(), "Kasuri starts no other programs on Windows");
}

ChildProcess::~ChildProcess() = default;

std::optional<bool> ChildProcess::outcome(bool /*wait*/) {
  return succeeded_;
}

bool has_terminal() {
  return false;
}

}  // namespace kasuri
