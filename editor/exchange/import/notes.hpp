#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "shared/level/problem.hpp"

namespace kasuri {

/// Gathers what an import could not carry over, so that each thing is said once.
class ImportNotes {
 public:
  /// `where` is such as "level 3", and may be empty.
  void add(const std::string& what, const std::string& where = {}, std::size_t count = 1);

  std::vector<Problem> as_warnings(const std::string& file) const;

 private:
  struct Note {
    std::string what;
    std::string where;
    std::size_t count = 0;
  };

  std::vector<Note> notes_;
  std::map<std::string, std::size_t> index_;
  std::size_t left_out_ = 0;
};

}  // namespace kasuri
