#include "shared/level/value.hpp"

#include <cstring>
#include <type_traits>

#include "shared/geometry/hash.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

struct Value::Digits {
  std::string text;
  double number = 0;
};

namespace {

const Value nothing;

template <class T, class Variant>
const T* contents(const Variant& data) {
  const auto* shared = std::get_if<std::shared_ptr<const T>>(&data);
  return shared != nullptr ? shared->get() : nullptr;
}

}  // namespace

Value::Value(std::string text) : data_(std::make_shared<const std::string>(std::move(text))) {}

Value::Value(Vec2 pair) : Value(list({pair.x, pair.y})) {}

Value Value::list(std::vector<Value> items) {
  Value value;
  value.data_ = std::make_shared<const std::vector<Value>>(std::move(items));
  return value;
}

Value Value::record(std::vector<Member> members) {
  Value value;
  value.data_ = std::make_shared<const std::vector<Member>>(std::move(members));
  return value;
}

Value Value::record() {
  return record(std::vector<Member>());
}

Value Value::whole(std::uint64_t number) {
  if (number < 1'000'000'000'000'000U) return static_cast<double>(number);
  return digits(std::to_string(number));
}

Value Value::digits(std::string text) {
  const double number = parse_decimal(text).value_or(0);
  Value value;
  value.data_ = std::make_shared<const Digits>(Digits{std::move(text), number});
  return value;
}

Value::Kind Value::kind() const {
  static constexpr Kind kinds[] = {Kind::null, Kind::flag, Kind::number, Kind::number,
                                   Kind::text, Kind::list, Kind::record};
  return kinds[data_.index()];
}

bool Value::flag(bool otherwise) const {
  const bool* flag = std::get_if<bool>(&data_);
  return flag != nullptr ? *flag : otherwise;
}

double Value::number(double otherwise) const {
  if (const double* number = std::get_if<double>(&data_)) return *number;

  const auto* exact = contents<Digits>(data_);
  return exact != nullptr ? exact->number : otherwise;
}

const std::string& Value::text() const {
  static const std::string empty;
  const auto* text = contents<std::string>(data_);
  return text != nullptr ? *text : empty;
}

std::span<const Value> Value::items() const {
  const auto* items = contents<std::vector<Value>>(data_);
  if (items == nullptr) return {};
  return {items->data(), items->size()};
}

std::span<const Member> Value::members() const {
  const auto* members = contents<std::vector<Member>>(data_);
  if (members == nullptr) return {};
  return {members->data(), members->size()};
}

std::optional<Vec2> Value::pair() const {
  const auto two = items();
  if (two.size() != 2 || !two[0].is_number() || !two[1].is_number()) return std::nullopt;
  return Vec2{two[0].number(), two[1].number()};
}

const std::string* Value::exact_digits() const {
  const auto* exact = contents<Digits>(data_);
  return exact != nullptr ? &exact->text : nullptr;
}

const Value* Value::find(std::string_view key) const {
  for (const Member& member : members()) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
  const Value* found = find(key);
  return found != nullptr ? *found : nothing;
}

const Value& Value::item(std::size_t index) const {
  return index < items().size() ? items()[index] : nothing;
}

Value Value::with(std::string_view key, Value value) const {
  std::vector<Member> copy(members().begin(), members().end());
  for (Member& member : copy) {
    if (member.key != key) continue;
    member.value = std::move(value);
    return record(std::move(copy));
  }
  copy.push_back({std::string(key), std::move(value)});
  return record(std::move(copy));
}

Value Value::without(std::string_view key) const {
  if (!has(key)) return *this;

  std::vector<Member> kept;
  for (const Member& member : members()) {
    if (member.key != key) kept.push_back(member);
  }
  return record(std::move(kept));
}

Value Value::renamed(std::string_view key, std::string_view new_key) const {
  if (!has(key) || key == new_key) return *this;

  std::vector<Member> kept;
  for (const Member& member : members()) {
    if (member.key == new_key) continue;
    kept.push_back({member.key == key ? std::string(new_key) : member.key, member.value});
  }
  return record(std::move(kept));
}

Value Value::with_item(std::size_t index, Value value) const {
  std::vector<Value> copy(items().begin(), items().end());
  if (index < copy.size()) {
    copy[index] = std::move(value);
  } else {
    copy.push_back(std::move(value));
  }
  return list(std::move(copy));
}

Value Value::without_item(std::size_t index) const {
  if (index >= items().size()) return *this;

  std::vector<Value> copy(items().begin(), items().end());
  copy.erase(copy.begin() + static_cast<std::ptrdiff_t>(index));
  return list(std::move(copy));
}

const void* Value::identity() const {
  if (const auto* members = contents<std::vector<Member>>(data_)) return members;
  if (const auto* items = contents<std::vector<Value>>(data_)) return items;
  return contents<std::string>(data_);
}

std::uint64_t Value::hash() const {
  auto hash = static_cast<std::uint64_t>(kind());
  if (is_text()) return mix(hash, hash_text(text()));

  if (is_number() || is_flag()) {
    const double plain = number(flag() ? 1 : 0) + 0.0;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &plain, sizeof bits);
    return mix(hash, bits);
  }

  for (const Value& item : items()) {
    hash = mix(hash, item.hash());
  }
  for (const Member& member : members()) {
    hash = mix(mix(hash, hash_text(member.key)), member.value.hash());
  }
  return hash;
}

bool operator==(const Value& a, const Value& b) {
  if (a.kind() != b.kind()) return false;
  if (a.identity() != nullptr && a.identity() == b.identity()) return true;
  if (a.exact_digits() != nullptr && b.exact_digits() != nullptr) {
    return *a.exact_digits() == *b.exact_digits();
  }

  return a.flag() == b.flag() && a.number() == b.number() && a.text() == b.text() &&
         std::equal(a.items().begin(), a.items().end(), b.items().begin(), b.items().end()) &&
         std::equal(a.members().begin(), a.members().end(), b.members().begin(), b.members().end());
}

}  // namespace kasuri
