#include "runtime/player/kept_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runtime/player/storage.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

std::string unused_name_for_damaged(const std::string& path) {
  const std::vector<std::string> used = stored_names(folder_of(path));
  std::string name = name_of(path) + ".damaged";
  for (int number = 2; std::binary_search(used.begin(), used.end(), name); ++number) {
    name = fmt::format("{}.damaged-{}", name_of(path), number);
  }
  return name;
}

}  // namespace

KeptFiles::KeptFiles(std::string what, Check is_sound, Report report, Write write)
    : what_(std::move(what)), is_sound_(is_sound), report_(std::move(report)), write_(write) {}

void KeptFiles::report_once(const std::string& code, const std::string& path, std::string message) {
  if (!reported_.insert(message).second) return;
  report_(
      {.message = std::move(message), .code = code, .severity = Severity::warning, .file = path});
}

void KeptFiles::report_unkept(const Problem& cause) {
  report_once("not-kept", cause.file,
              fmt::format("your {} are not kept: {}", what_, cause.message));
}

Result<KeptFiles::Reading> KeptFiles::read_or_set_aside(const std::string& path) {
  auto text = stored_text(path);
  if (!text) return tl::unexpected(text.error());
  std::optional<std::string>& bytes = *text;
  if (!bytes) return Reading{};

  const auto json = parse_json(std::move(*bytes), path);
  if (json && is_sound_(json->value)) return Reading{json->value};

  const std::string aside = unused_name_for_damaged(path);
  if (auto moved = move_stored(path, join_path(folder_of(path), aside)); !moved) {
    return tl::unexpected(moved.error());
  }
  report_once("damaged", path,
              fmt::format("your {} were damaged, and have been set aside as {}", what_, aside));
  return Reading{json ? json->value : Value(), true};
}

Value KeptFiles::read(const std::string& path) {
  if (path.empty()) return {};

  Result<Reading> reading;
  take_turn_at(folder_of(path), [&] { reading = read_or_set_aside(path); });
  if (reading) return reading->value;

  report_unkept(reading.error());
  return {};
}

bool KeptFiles::update(const std::string& path, const std::function<Value(const Value&)>& change) {
  if (path.empty()) return true;

  Result<void> done;
  take_turn_at(folder_of(path), [&] {
    done = read_or_set_aside(path).and_then([&](const Reading& old) -> Result<void> {
      const Value changed = change(old.value);
      if (changed.is_null() || (changed == old.value && !old.was_damaged)) return {};
      return store_text(path, write_(changed));
    });
  });

  if (!done) report_unkept(done.error());
  return done.has_value();
}

int kept_number(const Value& value, int otherwise, int low, int high) {
  return static_cast<int>(std::clamp<double>(value.number(otherwise), low, high));
}

}  // namespace kasuri
