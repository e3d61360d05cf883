#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "editor/exchange/import/notes.hpp"
#include "shared/format/json.hpp"
#include "shared/level/parts.hpp"

// The import reads Tiled's files only through Element, which remembers what has been used. All the
// rest is reported at the end, so no list of Tiled's names has to be kept up to date.

namespace kasuri::tiled {

/// The largest number that Tiled has, outside of custom properties.
constexpr double largest_number = 4294967295.0;

class Document;

/// A value in a Document, which must outlast it. It is cheap to copy, and reads like a Value.
class Element {
 public:
  Element() = default;

  // These lead to other elements, and use nothing.
  Element operator[](std::string_view key) const;
  std::vector<Element> items() const;
  std::vector<std::pair<std::string_view, Element>> members() const;
  bool has(std::string_view key) const;
  const Value& peek() const;

  // These use the value, but only if it is of the kind that is asked for.
  double number(double otherwise = 0) const;
  bool flag(bool otherwise = false) const;
  const std::string& text() const;
  std::optional<Color> color() const;

  /// Empty if it is none of these.
  std::string_view choice(std::initializer_list<std::string_view> known) const;

  /// Uses all of it, whatever it holds.
  const Value& whole() const;

  /// Passes over keys, or XML elements, that say nothing about the level.
  void skip(std::initializer_list<std::string_view> keys) const;

  /// Passes over a key if it has the value that changes nothing.
  void skip_if(std::string_view key, const Value& usual) const;

  /// Whether any of its own members would be reported.
  bool has_unused() const;

  /// With the keys of `base`, which must outlast it, for those that it lacks.
  Element over(const Element& base) const;
  Element without_base() const { return {document_, value_, mark_}; }

  /// Where the paths in its file start.
  const std::string& folder() const;

 private:
  friend class Document;

  Element(Document* document, const Value* value, std::uint32_t mark)
      : document_(document), value_(value), mark_(mark) {}

  /// From then on its members or items are reported one by one, and no longer it as a whole.
  /// Gives the mark of the first.
  std::uint32_t enter() const;
  Element child(const Value& value, std::size_t index) const;

  Document* document_ = nullptr;
  const Value* value_ = nullptr;
  const Element* base_ = nullptr;
  std::uint32_t mark_ = 0;
};

/// One of Tiled's files, as the value that its JSON form has. A record from XML has its line as
/// "#line", and an element that JSON has no key for as "<name>".
class Document {
 public:
  /// `kind` is such as "map". A source from XML has no text.
  Document(Value value, std::string_view kind, Source source);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Element root() { return {this, &value_, 0}; }

  /// One note for each kind of thing that has not been used, with its count and its first place.
  void note_unused(ImportNotes& notes) const;

 private:
  friend class Element;
  class UnusedFinder;

  struct Mark {
    std::uint32_t children = 0;  ///< Where the marks of its members or items start; 0 until needed.
    bool used = false;
  };

  /// Empty text and an empty list say nothing, so nothing is lost with them.
  static bool says_nothing(std::string_view key, const Value& value);

  Value value_;
  std::string kind_;
  Source source_;
  std::string folder_;
  std::vector<Mark> marks_;
  std::set<std::string, std::less<>> asked_;  ///< What a mistyped name may have meant.
};

/// From "#rrggbb" or "#aarrggbb", with or without its "#".
std::optional<Color> parse_tiled_color(std::string_view text);

}  // namespace kasuri::tiled
