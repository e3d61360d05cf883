#pragma once

#include <functional>
#include <set>
#include <string>

#include "shared/format/json.hpp"

namespace kasuri {

/// The JSON files of one kind that the player keeps between runs, such as scores. None is replaced
/// without having just been read, and one that is damaged is renamed first. Trouble never stops
/// the game: it is reported, once. An empty path is a file that is not kept.
class KeptFiles {
 public:
  using Check = bool (*)(const Value&);
  using Report = std::function<void(const Problem&)>;
  using Write = std::string (*)(const Value&);

  /// `what` is a plural for messages, and `is_sound` says whether a file has the form that it
  /// should.
  KeptFiles(std::string what, Check is_sound, Report report, Write write = json_pretty);

  /// As much as can be read of a file: null if nothing.
  Value read(const std::string& path);

  /// Replaces a file with what `change` makes of it. Says whether that is what is now kept.
  bool update(const std::string& path, const std::function<Value(const Value&)>& change);

 private:
  struct Reading {
    Value value;
    bool was_damaged = false;
  };

  Result<Reading> read_or_set_aside(const std::string& path);
  void report_once(const std::string& code, const std::string& path, std::string message);
  void report_unkept(const Problem& cause);

  std::string what_;
  Check is_sound_;
  Report report_;
  Write write_;
  std::set<std::string> reported_;
};

/// A whole number from such a file, brought within its range.
int kept_number(const Value& value, int otherwise, int low, int high);

}  // namespace kasuri
