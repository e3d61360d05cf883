#include "editor/exchange/tiled/element.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/format/files.hpp"

namespace kasuri::tiled {

Document::Document(Value value, std::string_view kind, Source source)
    : value_(std::move(value)),
      kind_(kind),
      source_(std::move(source)),
      folder_(folder_of(source_.file)),
      marks_(1) {}

bool Document::says_nothing(std::string_view key, const Value& value) {
  return key == "#line" || value.is_null() || (value.is_text() && value.text().empty()) ||
         (value.is_list() && value.items().empty());
}

std::uint32_t Element::enter() const {
  std::vector<Document::Mark>& marks = document_->marks_;
  if (marks[mark_].children == 0) {
    marks[mark_].children = static_cast<std::uint32_t>(marks.size());
    marks.resize(marks.size() + value_->members().size() + value_->items().size());
  }
  return marks[mark_].children;
}

Element Element::child(const Value& value, std::size_t index) const {
  return {document_, &value, enter() + static_cast<std::uint32_t>(index)};
}

Element Element::operator[](std::string_view key) const {
  const Element inherited = base_ != nullptr ? (*base_)[key] : Element();
  if (!peek().is_record()) return inherited;

  enter();
  if (!document_->asked_.contains(key)) document_->asked_.emplace(key);

  std::size_t index = 0;
  for (const Member& member : value_->members()) {
    if (member.key == key) {
      inherited.whole();
      return child(member.value, index);
    }
    ++index;
  }
  return inherited;
}

std::vector<Element> Element::items() const {
  std::vector<Element> items;
  items.reserve(peek().items().size());
  for (const Value& item : peek().items()) {
    items.push_back(child(item, items.size()));
  }
  return items;
}

std::vector<std::pair<std::string_view, Element>> Element::members() const {
  std::vector<std::pair<std::string_view, Element>> members;
  members.reserve(peek().members().size());
  for (const Member& member : peek().members()) {
    members.emplace_back(member.key, child(member.value, members.size()));
  }
  return members;
}

bool Element::has(std::string_view key) const {
  return peek().has(key) || (base_ != nullptr && base_->has(key));
}

const Value& Element::peek() const {
  static const Value absent;
  return value_ != nullptr ? *value_ : absent;
}

const Value& Element::whole() const {
  if (document_ != nullptr) document_->marks_[mark_].used = true;
  return peek();
}

double Element::number(double otherwise) const {
  if (!peek().is_number()) return otherwise;
  return std::clamp(whole().number(), -largest_number, largest_number);
}

bool Element::flag(bool otherwise) const {
  return peek().is_flag() ? whole().flag() : otherwise;
}

const std::string& Element::text() const {
  return (peek().is_text() ? whole() : peek()).text();
}

std::optional<Color> Element::color() const {
  const std::optional<Color> color = parse_tiled_color(peek().text());
  if (color) whole();
  return color;
}

std::string_view Element::choice(std::initializer_list<std::string_view> known) const {
  if (std::ranges::find(known, peek().text()) == known.end()) return {};
  return text();
}

void Element::skip(std::initializer_list<std::string_view> keys) const {
  std::size_t index = 0;
  for (const Member& member : peek().members()) {
    std::string_view name = member.key;
    if (name.starts_with('<') && name.ends_with('>')) name = name.substr(1, name.size() - 2);
    if (std::ranges::find(keys, name) != keys.end()) child(member.value, index).whole();
    ++index;
  }
}

void Element::skip_if(std::string_view key, const Value& usual) const {
  if (const Element element = (*this)[key]; element.peek() == usual) element.whole();
}

bool Element::has_unused() const {
  return std::ranges::any_of(members(), [&](const auto& member) {
    return !document_->marks_[member.second.mark_].used &&
           !Document::says_nothing(member.first, member.second.peek());
  });
}

Element Element::over(const Element& base) const {
  Element both = *this;
  both.base_ = &base;
  return both;
}

const std::string& Element::folder() const {
  static const std::string none;
  return document_ != nullptr ? document_->folder_ : none;
}

std::optional<Color> parse_tiled_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() == 8) return parse_color(fmt::format("#{}{}", text.substr(2), text.substr(0, 2)));
  return text.size() == 6 ? parse_color(fmt::format("#{}", text)) : std::nullopt;
}

}  // namespace kasuri::tiled
