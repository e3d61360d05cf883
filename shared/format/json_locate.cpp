#include <map>

#include "shared/format/json.hpp"
#include "shared/format/json_text.hpp"

// Values keep no positions, which saves their memory. When there are problems, one more pass over
// the text, by then known to be valid JSON, finds just their places.

namespace kasuri {

namespace {

/// A tree of the places that are looked for.
struct Wanted {
  std::map<std::string, std::size_t, std::less<>> children;
  std::optional<std::size_t> key_offset;
  std::optional<std::size_t> value_offset;
  std::size_t end_offset = 0;
};

class Scan {
 public:
  Scan(std::string_view text, std::vector<Wanted>& tree) : text_(text), tree_(tree) {}

  /// Passes one value. `node` is its place in the tree, if it is wanted.
  void value(Wanted* node) {
    const char first = peek();
    if (node != nullptr) node->value_offset = at_;

    if (first == '"') {
      string();
    } else if (first == '{' || first == '[') {
      container(node, first == '{');
    } else {
      at_ = std::min(text_.find_first_of(",]} \t\r\n", at_ + 1), text_.size());
    }
    if (node != nullptr) node->end_offset = at_;
  }

 private:
  char peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n,:", at_), text_.size());
    return at_ < text_.size() ? text_[at_] : '}';
  }

  /// With its quotes.
  std::string_view string() {
    const std::size_t open = at_++;
    while (at_ < text_.size() && text_[at_] != '"') {
      at_ += text_[at_] == '\\' ? 2U : 1U;
    }
    return text_.substr(open, ++at_ - open);
  }

  Wanted* child(Wanted& node, std::string_view key) {
    const auto found = node.children.find(key);
    return found == node.children.end() ? nullptr : &tree_[found->second];
  }

  Wanted* child_of_quoted(Wanted& node, std::string_view key) {
    if (key.find('\\') == std::string_view::npos) return child(node, key.substr(1, key.size() - 2));

    const auto unescaped = parse_json(std::string(key), {});
    return unescaped ? child(node, unescaped->value.text()) : nullptr;
  }

  void container(Wanted* node, bool is_record) {
    ++at_;
    for (std::size_t index = 0; peek() != '}' && peek() != ']'; ++index) {
      const std::size_t start = at_;
      const std::string_view key = is_record ? string() : std::string_view();
      Wanted* next = nullptr;
      if (node != nullptr && !node->children.empty()) {
        next = is_record ? child_of_quoted(*node, key) : child(*node, std::to_string(index));
      }
      if (next != nullptr) next->key_offset = start;
      value(next);
    }
    ++at_;
  }

  std::string_view text_;
  std::vector<Wanted>& tree_;
  std::size_t at_ = 0;
};

/// The problem's own place; or, for one that the file leaves out, the nearest around it.
std::size_t offset_of(const Problem& problem, const std::vector<Wanted>& tree) {
  const Wanted* node = &tree.front();
  for (const Place::Step& step : problem.place.steps) {
    const Wanted& next = tree[node->children.find(step.key)->second];
    if (!next.value_offset) return node->value_offset.value_or(0);
    node = &next;
  }

  const bool is_about_key = problem.code == "unknown-key" || problem.code == "duplicate-key";
  return (is_about_key ? node->key_offset : node->value_offset).value_or(0);
}

/// Gives its node.
std::size_t want(std::vector<Wanted>& tree, const Place& place) {
  std::size_t node = 0;
  for (const Place::Step& step : place.steps) {
    node = tree[node].children.emplace(step.key, tree.size()).first->second;
    if (node == tree.size()) tree.emplace_back();
  }
  return node;
}

}  // namespace

std::vector<std::optional<MemberSpan>> spans_of(std::string_view text,
                                                const std::vector<Place>& places) {
  std::vector<Wanted> tree(1);
  for (const Place& place : places) {
    want(tree, place);
  }
  Scan(text, tree).value(&tree.front());

  std::vector<std::optional<MemberSpan>> spans;
  for (const Place& place : places) {
    const Wanted& found = tree[want(tree, place)];
    spans.emplace_back();
    if (found.key_offset && found.value_offset) {
      spans.back() = MemberSpan{*found.key_offset, *found.value_offset, found.end_offset};
    }
  }
  return spans;
}

void locate(std::vector<Problem>& problems, const Source& source) {
  std::vector<Problem*> unplaced;
  std::vector<Wanted> tree(1);
  for (Problem& problem : problems) {
    if (!problem.file.empty()) continue;
    problem.file = source.file;
    unplaced.push_back(&problem);
    want(tree, problem.place);
  }
  if (unplaced.empty() || !source.text) return;

  Scan(*source.text, tree).value(&tree.front());

  std::multimap<std::size_t, Problem*> by_offset;
  for (Problem* problem : unplaced) {
    by_offset.emplace(problem->code == "more" ? source.text->size() : offset_of(*problem, tree),
                      problem);
  }
  TextPosition position;
  for (const auto& [offset, problem] : by_offset) {
    position = position_of(*source.text, offset, position);
    problem->line = position.line;
    problem->column = position.column;
  }

  std::stable_sort(problems.begin(), problems.end(), [&](const Problem& a, const Problem& b) {
    return std::tuple(a.file != source.file, a.line, a.column) <
           std::tuple(b.file != source.file, b.line, b.column);
  });
}

}  // namespace kasuri
