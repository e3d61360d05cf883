#include "runtime/replay/run_values.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "runtime/replay/packed_rows.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/paths.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr double most_score = 9e15;

/// From the lowest bit up. A listed row says that it points by its length, and not by the last.
constexpr std::array button_bits{&Input::fire, &Input::focus, &Input::bomb, &Input::special,
                                 &Input::pointing};
constexpr int pointing_bit = 1 << (button_bits.size() - 1);

/// A row is the ticks for which an input is held, its x and y, its buttons, and its pointer.
constexpr std::size_t buttons_column = 3;
constexpr std::int32_t furthest = std::numeric_limits<std::int32_t>::max();
constexpr PackedRow least_in_row{1, -128, -128, 0, -furthest - 1, -furthest - 1};
constexpr PackedRow most_in_row{limits::ticks, 127, 127, 2 * pointing_bit - 1, furthest, furthest};

std::vector<PackedRow> input_rows(const InputLog& inputs) {
  std::vector<PackedRow> rows;
  int before = 0;
  for (const auto& [last_tick, input] : inputs.runs()) {
    int buttons = 0;
    for (std::size_t bit = 0; bit < button_bits.size(); ++bit) {
      if (input.*button_bits[bit]) buttons |= 1 << bit;
    }
    rows.push_back(
        {last_tick - before, input.x, input.y, buttons, input.pointer_x, input.pointer_y});
    before = last_tick;
  }
  return rows;
}

/// Returns whether the log is still within its limit.
bool append_row(InputLog& inputs, const PackedRow& row) {
  Input input{.x = static_cast<std::int8_t>(row[1]),
              .y = static_cast<std::int8_t>(row[2]),
              .pointer_x = row[4],
              .pointer_y = row[5]};
  for (std::size_t bit = 0; bit < button_bits.size(); ++bit) {
    input.*button_bits[bit] = (row[buttons_column] & (1 << bit)) != 0;
  }
  inputs.append(input, row[0]);
  return inputs.ticks() <= limits::ticks;
}

bool is_whole_within(const Value& value, double min, double max) {
  const double number = value.number();
  return value.is_number() && number == std::floor(number) && number >= min && number <= max;
}

}  // namespace

Result<JsonFile> parse_run_document(std::string bytes, const std::string& file, DocumentKind kind) {
  auto json = parse_json(std::move(bytes), file);
  if (!json) return json;
  if (auto suits = require_kind(json->value, kind, json->source); !suits) {
    return tl::unexpected(suits.error());
  }
  if (has_errors(json->problems)) return tl::unexpected(json->problems.front());
  return json;
}

const Value& RunReader::at(const Place& place) const {
  static const Value nothing;
  const Value* value = find_at(document_, place);
  return value != nullptr ? *value : nothing;
}

void RunReader::refuse(const Place& place, const std::string& must) {
  if (problem_) return;
  const char* state = find_at(document_, place) == nullptr ? "is missing, and " : "";
  problem_ = {fmt::format("{} {}must be {}", place.text(), state, must), "wrong-form",
              Severity::error, place};
}

void RunReader::refuse_mistyped_keys(const Place& place, const std::vector<std::string>& keys) {
  for (const Member& member : at(place).members()) {
    const auto nearest = problem_ ? std::nullopt : nearest_name(member.key, keys);
    if (!nearest || at(place).has(*nearest)) continue;
    problem_ = {"unknown key " + in_quotes(member.key) + suggestion(member.key, keys),
                "unknown-key", Severity::error, place / member.key};
  }
}

const char* RunReader::unquote(const Place& place) const {
  return at(place).is_text() ? ", without quotes" : "";
}

double RunReader::whole_number(const Place& place, double min, double max) {
  if (is_whole_within(at(place), min, max)) return at(place).number();
  refuse(place, fmt::format("a whole number from {} to the limit of {}{}", number_text(min),
                            number_text(max), unquote(place)));
  return min;
}

int RunReader::whole(const Place& place, int min, int max) {
  return static_cast<int>(whole_number(place, min, max));
}

std::uint64_t RunReader::digits(const Place& place, const std::string& text, int base,
                                const char* must) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  if (error != std::errc() || end != text.data() + text.size()) refuse(place, must);
  return number;
}

std::uint64_t RunReader::hash(const Place& place) {
  return digits(place, at(place).text(), 16, "16 hexadecimal digits, in quotes");
}

std::uint64_t RunReader::seed(const Place& place) {
  const std::string* exact = at(place).exact_digits();
  const std::string must = std::string("a whole number from 0 to 2^64 - 1") + unquote(place);
  if (exact != nullptr) return digits(place, *exact, 10, must.c_str());
  if (!is_whole_within(at(place), 0, most_score)) refuse(place, must);
  return static_cast<std::uint64_t>(whole_number(place, 0, most_score));
}

std::span<const Value> RunReader::list(const Place& place) {
  if (!at(place).is_list()) refuse(place, "a list");
  return at(place).items();
}

Start RunReader::start(const Place& owner) {
  const Value& record = at(owner);
  Start start{.seed = seed(owner / "seed")};
  if (record.has("lives")) start.lives = whole(owner / "lives", 1, 1'000'000);
  if (record.has("score")) {
    start.score = static_cast<std::int64_t>(whole_number(owner / "score", -most_score, most_score));
  }

  const Place counters = owner / "counters";
  if (record.has("counters") && !at(counters).is_record()) {
    refuse(counters, R"(names with numbers, such as {"power": 2})");
  }
  for (const Member& member : at(counters).members()) {
    if (!member.value.is_number()) refuse(counters / member.key, "a number");
    start.counters.emplace_back(member.key, member.value.number());
  }
  return start;
}

Ending RunReader::ending(const Place& place) {
  refuse_mistyped_keys(place, {"ticks", "outcome", "score", "lives", "hash"});
  Ending ending{whole(place / "ticks", 0, limits::ticks), Outcome::playing,
                static_cast<std::int64_t>(whole_number(place / "score", -most_score, most_score)),
                whole(place / "lives", 0, 1'000'000), hash(place / "hash")};

  for (const Outcome outcome : {Outcome::playing, Outcome::won, Outcome::lost}) {
    ending.outcome = outcome;
    if (at(place / "outcome").text() == name_of(outcome)) return ending;
  }
  refuse(place / "outcome",
         R"("playing", "won" or "lost")" +
             suggestion(at(place / "outcome").text(), {"playing", "won", "lost"}));
  return ending;
}

Assets RunReader::patterns(const Place& place) {
  Assets patterns;
  for (const Member& member : at(place).members()) {
    const Value& coded = member.value["base64"];
    auto bytes = coded.is_text() ? from_base64(coded.text()) : std::nullopt;
    if (member.value.is_text()) bytes = member.value.text();
    if (!bytes) {
      refuse(place / member.key, "a BulletML file's text");
      break;
    }
    patterns[forward_slashed(member.key)] = {
        FileKind::pattern, std::make_shared<const std::string>(*bytes), {}};
  }
  return patterns;
}

InputLog RunReader::unpacked_inputs(const Place& place) {
  InputLog inputs;
  const auto take = [&inputs](const PackedRow& row) {
    for (std::size_t n = 0; n < row.size(); ++n) {
      if (row[n] < least_in_row[n] || row[n] > most_in_row[n]) return false;
    }
    return append_row(inputs, row);
  };
  const auto bytes = from_base64(at(place).text());
  if (!bytes || !unpack_rows(*bytes, take)) {
    refuse(place, "a list, or the text that a game wrote there; this text is damaged");
  }
  return inputs;
}

InputLog RunReader::inputs(const Place& place) {
  if (at(place).is_text()) return unpacked_inputs(place);

  InputLog inputs;
  const auto rows = list(place);
  for (std::size_t i = 0; i < rows.size() && !problem_; ++i) {
    const auto numbers = rows[i].items();
    if (numbers.size() != 4 && numbers.size() != 6) {
      refuse(place / i, "[ticks, x, y, buttons], with or without a pointer");
      break;
    }

    PackedRow row{};
    for (std::size_t n = 0; n < numbers.size(); ++n) {
      // A long replay has many rows, so a Place is made only for a wrong one.
      const int most = n == buttons_column ? pointing_bit - 1 : most_in_row[n];
      row[n] = is_whole_within(numbers[n], least_in_row[n], most)
                   ? static_cast<int>(numbers[n].number())
                   : whole(place / i / n, least_in_row[n], most);
    }
    if (numbers.size() == 6) row[buttons_column] |= pointing_bit;
    if (!append_row(inputs, row)) {
      refuse(place, fmt::format("within the limit of {} ticks", limits::ticks));
    }
  }
  return inputs;
}

Level RunReader::level(const Place& place) {
  if (problem_) return {};

  const Result<Level> level = to_level(at(place), {});
  const std::vector<Problem> problems = level ? validate(*level) : std::vector{level.error()};
  const Problem* error = first_error(problems);
  if (error == nullptr) return *level;

  problem_ = {place.text() + ": " + error->message, error->code, Severity::error,
              place / error->place};
  return {};
}

void add_start(std::vector<Member>& members, const Start& start) {
  members.push_back({"seed", Value::whole(start.seed)});
  if (start.lives) members.push_back({"lives", *start.lives});
  if (start.score != 0) members.push_back({"score", static_cast<double>(start.score)});

  Value counters = Value::record();
  for (const auto& [name, value] : start.counters) {
    counters = counters.with(name, value);
  }
  if (!start.counters.empty()) members.push_back({"counters", counters});
}

Value ending_value(const Ending& ending) {
  return Value::record({{"ticks", ending.ticks},
                        {"outcome", name_of(ending.outcome)},
                        {"score", static_cast<double>(ending.score)},
                        {"lives", ending.lives},
                        {"hash", hash_digits(ending.hash)}});
}

Value patterns_value(const Assets& assets) {
  std::vector<Member> members;
  for (const auto& [path, asset] : assets) {
    if (!asset.bytes || asset.kind != FileKind::pattern) continue;
    const bool is_text = !first_invalid_utf8(*asset.bytes);
    members.push_back({path, is_text ? Value(*asset.bytes)
                                     : Value::record().with("base64", to_base64(*asset.bytes))});
  }
  return Value::record(std::move(members));
}

Value listed_inputs(const InputLog& inputs) {
  std::vector<Value> rows;
  for (PackedRow row : input_rows(inputs)) {
    const bool points = (row[buttons_column] & pointing_bit) != 0;
    row[buttons_column] &= ~pointing_bit;
    rows.push_back(Value::list(std::vector<Value>(row.begin(), row.begin() + (points ? 6 : 4))));
  }
  return Value::list(std::move(rows));
}

Value packed_inputs(const InputLog& inputs) {
  return to_base64(pack_rows(input_rows(inputs)));
}

}  // namespace kasuri
