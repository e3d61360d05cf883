#include "editor/exchange/import/notes.hpp"

#include <fmt/core.h>

namespace kasuri {

void ImportNotes::add(const std::string& what, const std::string& where, std::size_t count) {
  constexpr std::size_t most_notes = 100;

  if (const auto found = index_.find(what); found != index_.end()) {
    notes_[found->second].count += count;
  } else if (notes_.size() == most_notes) {
    ++left_out_;
  } else {
    index_[what] = notes_.size();
    notes_.push_back({what, where, count});
  }
}

std::vector<Problem> ImportNotes::as_warnings(const std::string& file) const {
  std::vector<Problem> warnings;
  const auto warn = [&](std::string message) {
    warnings.push_back({.message = std::move(message),
                        .code = "not-imported",
                        .severity = Severity::warning,
                        .file = file});
  };

  for (const Note& note : notes_) {
    if (note.where.empty()) {
      warn(note.what);
    } else if (note.count == 1) {
      warn(fmt::format("{} ({})", note.what, note.where));
    } else {
      warn(fmt::format("{} ({} times, first in {})", note.what, note.count, note.where));
    }
  }
  if (left_out_ > 0) warn(fmt::format("{} more notes are left out", left_out_));
  return warnings;
}

}  // namespace kasuri
