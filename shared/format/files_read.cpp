#include "shared/format/files_read.hpp"

#include <utility>

namespace kasuri {

const FilesRead::Noting*& FilesRead::Noting::innermost() {
  thread_local const Noting* noting = nullptr;
  return noting;
}

FilesRead::Noting::Noting(FilesRead& into) : files(into), outer(std::exchange(innermost(), this)) {}

FilesRead::Noting::~Noting() {
  innermost() = outer;
}

void FilesRead::note(const std::string& path) {
  for (const Noting* noting = Noting::innermost(); noting != nullptr; noting = noting->outer) {
    noting->files.add(path);
  }
}

}  // namespace kasuri
