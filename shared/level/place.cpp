#include "shared/level/place.hpp"

#include <charconv>

#include "shared/text/text.hpp"

namespace kasuri {

namespace {

using Steps = std::span<const Place::Step>;

std::optional<std::size_t> index_in(std::string_view key) {
  std::size_t index = 0;
  const char* first = key.data();
  const auto [end, error] = std::from_chars(first, first + key.size(), index);
  if (error != std::errc() || end != first + key.size()) return std::nullopt;
  return index;
}

bool is_plain(std::string_view key) {
  return !key.empty() && std::none_of(key.begin(), key.end(), [](char c) {
    return static_cast<unsigned char>(c) <= ' ' || c == '.' || c == '[' || c == '"' || c == 0x7f;
  });
}

bool leads_into_list(const Value& value, const Place::Step& step) {
  return step.index && !value.is_record();
}

const Value* child(const Value& value, const Place::Step& step) {
  if (!leads_into_list(value, step)) return value.find(step.key);
  return *step.index < value.items().size() ? &value.items()[*step.index] : nullptr;
}

Value with_steps(const Value& root, Steps steps, Value value) {
  if (steps.empty()) return value;

  const Place::Step& step = steps.front();
  const Value* old = child(root, step);
  Value changed = with_steps(old != nullptr ? *old : Value(), steps.subspan(1), std::move(value));
  return leads_into_list(root, step) ? root.with_item(*step.index, std::move(changed))
                                     : root.with(step.key, std::move(changed));
}

}  // namespace

std::optional<Place> Place::from_pointer(std::string_view pointer) {
  Place place;
  if (!pointer.empty() && pointer.front() != '/') return std::nullopt;

  for (std::size_t at = 0; at < pointer.size(); ++at) {
    char c = pointer[at];
    if (c == '/') {
      place.steps.emplace_back();
      continue;
    }
    if (c == '~') {
      ++at;
      if (at == pointer.size() || (pointer[at] != '0' && pointer[at] != '1')) return std::nullopt;
      c = pointer[at] == '0' ? '~' : '/';
    }
    place.steps.back().key += c;
  }

  for (Step& step : place.steps) {
    step.index = index_in(step.key);
  }
  return place;
}

std::string Place::pointer() const {
  std::string out;
  for (const Step& step : steps) {
    out += '/';
    for (const char c : step.key) {
      if (c == '~' || c == '/') {
        out += c == '~' ? "~0" : "~1";
      } else {
        out += c;
      }
    }
  }
  return out;
}

std::string Place::text() const {
  std::string out;
  for (const Step& step : steps) {
    if (step.index || !is_plain(step.key)) {
      out += '[';
      out += step.index ? step.key : in_quotes(step.key);
      out += ']';
    } else {
      if (!out.empty()) out += '.';
      out += step.key;
    }
  }
  return out;
}

Place Place::parent() const {
  Place place = *this;
  if (!place.empty()) place.steps.pop_back();
  return place;
}

Place Place::after(std::size_t count) const {
  const auto skipped = static_cast<std::ptrdiff_t>(std::min(count, steps.size()));
  return {{steps.begin() + skipped, steps.end()}};
}

Place operator/(Place place, std::string_view key) {
  place.steps.push_back({std::string(key), std::nullopt});
  return place;
}

Place operator/(Place place, std::size_t index) {
  place.steps.push_back({std::to_string(index), index});
  return place;
}

Place operator/(Place place, int index) {
  return std::move(place) / static_cast<std::size_t>(index);
}

Place operator/(Place place, const Place& rest) {
  place.steps.insert(place.steps.end(), rest.steps.begin(), rest.steps.end());
  return place;
}

const Value* find_at(const Value& root, const Place& place) {
  const Value* value = &root;
  for (const Place::Step& step : place.steps) {
    value = child(*value, step);
    if (value == nullptr) break;
  }
  return value;
}

Value with_at(const Value& root, const Place& place, Value value) {
  return with_steps(root, Steps(place.steps.data(), place.steps.size()), std::move(value));
}

Value without_at(const Value& root, const Place& place) {
  if (place.empty() || find_at(root, place) == nullptr) return root;

  const Place above = place.parent();
  const Value& parent = *find_at(root, above);
  const Place::Step& last = place.steps.back();
  return with_at(root, above,
                 parent.is_list() ? parent.without_item(*last.index) : parent.without(last.key));
}

}  // namespace kasuri
