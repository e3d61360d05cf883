// The report of what no part of the import has used.

#include <fmt/core.h>

#include <map>

#include "editor/exchange/tiled/element.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

/// What one item of a list is called: "layer" for "layers".
std::string singular_of(std::string_view key) {
  if (key.ends_with("ies")) return std::string(key.substr(0, key.size() - 3)) + "y";
  return std::string(key.ends_with('s') ? key.substr(0, key.size() - 1) : key);
}

/// A value that is short enough to quote, or else its name; or nothing.
std::string glimpse_of(const Value& value) {
  constexpr std::size_t longest = 40;

  const Value& shown = value.is_record() ? value["name"] : value;
  if (shown.is_null() || shown.is_list() || shown.is_record() || shown.text().size() > longest)
    return {};
  return ": " + json_line(shown);
}

}  // namespace

class Document::UnusedFinder {
 public:
  explicit UnusedFinder(const Document& document) : document_(document) {
    visit(document.value_, 0, document.kind_, 0);
  }

  void add_notes(ImportNotes& notes) {
    locate(firsts_, document_.source_);
    for (const Problem& first : firsts_) {
      const Kind& kind = kinds_.at(first.message);
      const std::string line = first.line > 0 ? fmt::format(", line {}", first.line) : "";
      notes.add(first.message + kind.suggestion,
                in_quotes(name_of(document_.source_.file)) + line + kind.glimpse, kind.count);
    }
    if (others_ > 0)
      notes.add("more is not used", in_quotes(name_of(document_.source_.file)), others_);
  }

 private:
  struct Kind {
    std::size_t count = 0;
    std::string glimpse;
    std::string suggestion;
  };

  /// A step from the root: to a member if it has a key, and otherwise to an item.
  struct Step {
    const std::string* key = nullptr;
    std::size_t index = 0;
  };

  /// `name` is the key that `value` stands under, and `line` that of the nearest record from XML.
  void visit(const Value& value, std::uint32_t mark, std::string_view name, int line) {
    if (document_.marks_[mark].used) return;

    const std::uint32_t children = document_.marks_[mark].children;
    line = line_of(value, line);
    const auto enter = [&](const Value& child, Step step, std::string_view child_name) {
      const auto child_mark = children + static_cast<std::uint32_t>(step.index);
      const Mark state = children == 0 ? Mark() : document_.marks_[child_mark];
      if (state.used || says_nothing(child_name, child)) return;

      steps_.push_back(step);
      if (state.children != 0) {
        visit(child, child_mark, child_name, line);
      } else {
        add(child, singular_of(name), line_of(child, line));
      }
      steps_.pop_back();
    };

    std::size_t index = 0;
    for (const Member& member : value.members()) {
      enter(member.value, {&member.key, index++}, member.key);
    }
    for (const Value& item : value.items()) {
      enter(item, {nullptr, index++}, name);
    }
  }

  int line_of(const Value& value, int otherwise) const {
    return document_.source_.text ? 0 : static_cast<int>(value["#line"].number(otherwise));
  }

  void add(const Value& value, const std::string& owner, int line) {
    // Each costs a search for the nearest name.
    constexpr std::size_t most_kinds = 100;

    const std::string* key = steps_.back().key;
    const bool is_element = key != nullptr && !document_.source_.text && key->starts_with('<');
    const std::string what = key == nullptr ? fmt::format("one {} is not used", owner)
                                            : fmt::format("the {}'s {} is not used", owner,
                                                          is_element ? *key : in_quotes(*key));
    if (const auto known = kinds_.find(what); known != kinds_.end()) {
      ++known->second.count;
      return;
    }
    if (kinds_.size() == most_kinds) {
      ++others_;
      return;
    }

    kinds_[what] = {1, glimpse_of(value), key == nullptr ? "" : meant_by(*key, is_element)};
    Place place;
    for (const Step& step : steps_) {
      place = step.key != nullptr ? place / *step.key : place / step.index;
    }
    firsts_.push_back({.message = what, .place = std::move(place), .line = line});
  }

  std::string meant_by(const std::string& key, bool is_element) const {
    const std::string name = is_element ? key.substr(1, key.size() - 2) : key;
    std::vector<std::string> names;
    for (const std::string& asked : document_.asked_) {
      names.push_back(is_element && asked != "properties" ? singular_of(asked) : asked);
      if (names.back() == name) return {};
    }
    return suggestion(name, names);
  }

  const Document& document_;
  std::vector<Step> steps_;
  std::map<std::string, Kind> kinds_;
  std::vector<Problem> firsts_;
  std::size_t others_ = 0;
};

void Document::note_unused(ImportNotes& notes) const {
  UnusedFinder(*this).add_notes(notes);
}

}  // namespace kasuri::tiled
