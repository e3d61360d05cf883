#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/replay/replay.hpp"
#include "shared/format/json.hpp"

// What a replay and a file of runs have in common, as JSON.

namespace kasuri {

/// Refuses a document of another kind or a newer format, or that has a key twice.
Result<JsonFile> parse_run_document(std::string bytes, const std::string& file, DocumentKind kind);

/// Reads the values of a document by their places, and keeps the first that is wrong.
class RunReader {
 public:
  explicit RunReader(const Value& document) : document_(document) {}

  const std::optional<Problem>& problem() const { return problem_; }

  /// Null where there is nothing.
  const Value& at(const Place& place) const;

  /// Notes that the value at a place "must be" something else.
  void refuse(const Place& place, const std::string& must);

  /// Any other unknown key is let be, as a later release may have added it.
  void refuse_mistyped_keys(const Place& place, const std::vector<std::string>& keys);

  int whole(const Place& place, int min, int max);
  std::uint64_t hash(const Place& place);
  std::span<const Value> list(const Place& place);

  /// From the `seed`, `lives`, `score` and `counters` of a record.
  Start start(const Place& owner);
  Ending ending(const Place& place);
  Assets patterns(const Place& place);

  /// Listed or packed.
  InputLog inputs(const Place& place);

  /// It must be valid.
  Level level(const Place& place);

 private:
  double whole_number(const Place& place, double min, double max);
  std::uint64_t digits(const Place& place, const std::string& text, int base, const char* must);
  std::uint64_t seed(const Place& place);
  const char* unquote(const Place& place) const;
  InputLog unpacked_inputs(const Place& place);

  const Value& document_;
  std::optional<Problem> problem_;
};

void add_start(std::vector<Member>& members, const Start& start);
Value ending_value(const Ending& ending);

/// Of `assets`, the BulletML files.
Value patterns_value(const Assets& assets);

/// A row of numbers for each change of input: for people to read, or packed into a short text.
Value listed_inputs(const InputLog& inputs);
Value packed_inputs(const InputLog& inputs);

}  // namespace kasuri
