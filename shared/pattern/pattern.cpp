#include "shared/pattern/pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "shared/format/xml.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/pattern/departures.hpp"
#include "shared/pattern/runaway.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t most_pattern_warnings = 20;

/// The elements that each element can hold. One that is not listed holds none.
const Words& allowed_within(const std::string& name) {
  static const std::map<std::string, Words> table{
      {"bulletml", {"action", "fire", "bullet"}},
      {"action",
       {"action", "actionRef", "repeat", "fire", "fireRef", "wait", "changeDirection",
        "changeSpeed", "accel", "vanish"}},
      {"fire", {"direction", "speed", "bullet", "bulletRef"}},
      {"bullet", {"direction", "speed", "action", "actionRef"}},
      {"repeat",
       {"times", "action", "actionRef", "repeat", "fire", "fireRef", "wait", "changeDirection",
        "changeSpeed", "accel", "vanish"}},
      {"changeDirection", {"direction", "term"}},
      {"changeSpeed", {"speed", "term"}},
      {"accel", {"horizontal", "vertical", "term"}},
      {"actionRef", {"param"}},
      {"fireRef", {"param"}},
      {"bulletRef", {"param"}}};
  static const Words none;
  const auto found = table.find(name);
  return found == table.end() ? none : found->second;
}

bool is_blank(std::string_view text) {
  return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

/// What a `repeat` runs each time. As in libbulletml, that is its first <action>, or else its first
/// <actionRef>, and then all that follows.
std::vector<const XmlElement*> body_of(const XmlElement& repeat) {
  const XmlElement* first = repeat.child("action");
  if (first == nullptr) first = repeat.child("actionRef");

  std::vector<const XmlElement*> body;
  for (const XmlElement& child : repeat.children) {
    if ((&child == first || !body.empty()) && child.name != "times") body.push_back(&child);
  }
  return body;
}

/// The actions, the fires or the bullets of a file.
struct Definitions {
  std::vector<const XmlElement*> elements;
  std::map<std::string, std::uint32_t> labels;
};

/// Reading goes on after an error, with nothing in the place of what was wrong; the first is kept.
class PatternReader {
 public:
  explicit PatternReader(const std::string& file) : file_(file) {}

  Result<Pattern> read(const XmlElement& root) {
    read_root(root);
    if (!error_) survey(root);
    if (error_) return tl::make_unexpected(std::move(*error_));

    for (const XmlElement* element : defined_["action"].elements) {
      pattern_.actions.push_back(element->name == "repeat" ? repeated(*element) : action(*element));
    }
    for (const XmlElement* element : defined_["fire"].elements) {
      pattern_.fires.push_back({amount(element->child("direction")),
                                amount(element->child("speed")), link_within(*element, "bullet")});
    }
    for (const XmlElement* element : defined_["bullet"].elements) {
      pattern_.bullets.push_back(bullet(*element));
    }
    if (error_) return tl::make_unexpected(std::move(*error_));

    pattern_.departures = departures_of(pattern_);
    const auto action = runaway_action(pattern_, true);
    if (pattern_.departures.repeats_several &&
        action.has_value() != runaway_action(pattern_, false).has_value()) {
      pattern_.departures.runs_away_if_first_only = action.has_value();
    } else if (action) {
      warn(*defined_["action"].elements[*action],
           "this action calls itself or repeats for too long with no <wait>, which will stop play");
    }
    if (pattern_.tops.empty()) {
      warn(root, "has no action whose label starts with \"top\", so it does nothing");
    } else if (pattern_.fires.empty()) {
      warn(root, "has no <fire>, so it only moves its owner");
    }

    return std::move(pattern_);
  }

 private:
  Problem problem_at(const XmlElement& element, std::string message) const {
    return failure("bad-pattern", file_, std::move(message), element.line, element.column).value();
  }

  void fail(const XmlElement& element, std::string message) {
    if (!error_) error_ = problem_at(element, std::move(message));
  }

  void warn(const XmlElement& element, std::string message) {
    if (pattern_.warnings.size() == most_pattern_warnings) return;

    Problem& warning = pattern_.warnings.emplace_back(problem_at(element, std::move(message)));
    warning.code = "odd-pattern";
    warning.severity = Severity::warning;
  }

  /// The place of an element's `type` among `types`; `otherwise` when it has none.
  std::size_t type_of(const XmlElement& element, const Words& types, std::size_t otherwise) {
    const std::string* type = element.attribute("type");
    if (type == nullptr) return otherwise;

    const auto found = std::find(types.begin(), types.end(), *type);
    if (found != types.end()) return static_cast<std::size_t>(found - types.begin());
    if (!error_) {
      fail(element, fmt::format("<{}> cannot have the type {}{}", element.name, in_quotes(*type),
                                suggestion(*type, types)));
    }
    return otherwise;
  }

  void read_root(const XmlElement& root) {
    if (root.name != "bulletml") {
      fail(root, fmt::format("is not BulletML: it starts with <{}>{}", root.name,
                             suggestion(root.name, {"bulletml"})));
    }
    pattern_.horizontal = type_of(root, {"none", "vertical", "horizontal"}, 0) == 2;
  }

  /// Checks what stands within what, and numbers the definitions, so that a label can be used
  /// before its place in the file.
  void survey(const XmlElement& element) {
    if (element.name == "action" || element.name == "fire" || element.name == "bullet") {
      define(element, element.name);
    } else if (element.name == "repeat" && body_of(element).size() > 1) {
      define(element, "action");
    }
    for (const XmlElement::Attribute& attribute : element.attributes) {
      if (attribute.name == "label" || attribute.name == "type" || element.name == "bulletml" ||
          pattern_.warnings.size() == most_pattern_warnings) {
        continue;
      }
      warn(element, fmt::format("the attribute {} of <{}> is ignored{}", attribute.name,
                                element.name, suggestion(attribute.name, {"label", "type"})));
    }

    const Words& allowed = allowed_within(element.name);
    for (const XmlElement& child : element.children) {
      if (error_) return;
      if (std::find(allowed.begin(), allowed.end(), child.name) == allowed.end()) {
        fail(child, fmt::format("<{}> cannot stand within <{}>{}", child.name, element.name,
                                suggestion(child.name, allowed)));
      }
      survey(child);
    }
    if (!error_) warn_of_surplus(element);
  }

  void warn_of_surplus(const XmlElement& element) {
    if (element.name == "bulletml" || element.name == "action" || element.name.ends_with("Ref"))
      return;

    const auto body =
        element.name == "repeat" ? body_of(element) : std::vector<const XmlElement*>();
    std::set<std::string_view> seen;
    for (const XmlElement& child : element.children) {
      if (!body.empty() && child.name != "times") {
        if (&child < body.front())
          warn(child,
               fmt::format("<{}> comes before the <action> of its <repeat>, and is never run",
                           child.name));
        continue;
      }

      std::string_view kind = child.name;
      if (kind.ends_with("Ref")) kind.remove_suffix(3);
      if (seen.insert(kind).second || (element.name == "bullet" && kind == "action")) continue;
      warn(child, fmt::format("<{}> takes one <{}>, and only one counts", element.name, kind));
    }
  }

  void define(const XmlElement& element, const std::string& as) {
    Definitions& kind = defined_[as];
    const auto number = static_cast<std::uint32_t>(kind.elements.size());
    kind.elements.push_back(&element);
    numbers_[&element] = number;
    if (as != element.name) return;

    const std::string* label = element.attribute("label");
    if (label == nullptr) return;

    kind.labels[*label] = number;
    if (element.name != "action" || !label->starts_with("top")) return;

    pattern_.tops.push_back(number);
    if (pattern_.tops.size() > limits::pattern_tops) {
      fail(element, fmt::format("has more than {} top actions", limits::pattern_tops));
    }
  }

  Formula formula(const XmlElement& element) {
    if (is_blank(element.text)) {
      warn(element, fmt::format("<{}> is empty, and counts as 0", element.name));
      return {};
    }
    auto read = parse_formula(element.text);
    if (read) return std::move(*read);

    fail(element, fmt::format("the expression in <{}> {}", element.name, read.error()));
    return {};
  }

  const XmlElement* needed(const XmlElement& element, std::string_view name) {
    const XmlElement* child = element.child(name);
    if (child == nullptr) fail(element, fmt::format("<{}> needs a <{}>", element.name, name));
    return child;
  }

  Formula needed_formula(const XmlElement& element, std::string_view name) {
    const XmlElement* child = needed(element, name);
    return child == nullptr ? Formula() : formula(*child);
  }

  Pattern::Amount amount(const XmlElement* element) {
    using Base = Pattern::Base;
    if (element == nullptr) return {};

    static const Words directions{"absolute", "relative", "sequence", "aim"};
    static const Words others{"absolute", "relative", "sequence"};
    constexpr Base bases[] = {Base::absolute, Base::relative, Base::sequence, Base::aim};
    const std::size_t type = element->name == "direction" ? type_of(*element, directions, 3)
                                                          : type_of(*element, others, 0);
    return {bases[type], formula(*element)};
  }

  Pattern::Link link(const XmlElement& element) {
    if (!element.name.ends_with("Ref")) return {numbers_[&element], false, {}};

    const std::string kind = element.name.substr(0, element.name.size() - 3);
    const auto& labels = defined_[kind].labels;
    const std::string* label = element.attribute("label");
    if (label == nullptr) fail(element, fmt::format("<{}> needs a label", element.name));
    if (error_) return {};

    const auto found = labels.find(*label);
    if (found == labels.end()) {
      Words known;
      for (const auto& entry : labels) {
        known.push_back(entry.first);
      }
      fail(element, fmt::format("no <{}> has the label {}{}", kind, in_quotes(*label),
                                suggestion(*label, known)));
      return {};
    }

    Pattern::Link result{found->second, true, {}};
    for (const XmlElement& parameter : element.children) {
      result.parameters.push_back(formula(parameter));
    }
    if (result.parameters.size() > limits::pattern_parameters) {
      fail(element, fmt::format("has more than {} parameters", limits::pattern_parameters));
    }
    return result;
  }

  Pattern::Link link_within(const XmlElement& element, const std::string& kind) {
    const XmlElement* child = element.child(kind);
    if (child == nullptr) child = element.child(kind + "Ref");
    if (child != nullptr) return link(*child);

    fail(element, fmt::format("<{0}> needs <{1}> or <{1}Ref> within it", element.name, kind));
    return {};
  }

  Pattern::Action action(const XmlElement& element) {
    Pattern::Action result;
    for (const XmlElement& child : element.children) {
      result.commands.push_back(command(child));
    }
    return result;
  }

  /// Rules 1 never reads past a repeat's first action, so its levels may have mistakes there. A
  /// command with one is left out, with a warning.
  Pattern::Action repeated(const XmlElement& repeat) {
    Pattern::Action result;
    for (const XmlElement* child : body_of(repeat)) {
      if (error_) break;
      result.commands.push_back(command(*child));
      if (!error_ || result.commands.size() == 1) continue;

      warn(*child, std::exchange(error_, std::nullopt)->message + ", so this is left out");
      result.commands.pop_back();
    }
    return result;
  }

  Pattern::Bullet bullet(const XmlElement& element) {
    Pattern::Bullet result{amount(element.child("direction")), amount(element.child("speed")), {}};

    // libbulletml runs the actions that are written in place before those that are named.
    for (const std::string_view name : {"action", "actionRef"}) {
      for (const XmlElement& child : element.children) {
        if (child.name == name) result.actions.push_back(link(child));
      }
    }
    return result;
  }

  Pattern::Command command(const XmlElement& element) {
    using Verb = Pattern::Verb;
    const std::string& name = element.name;

    if (name.starts_with("action")) return {.verb = Verb::action, .link = link(element)};
    if (name.starts_with("fire")) return {.verb = Verb::fire, .link = link(element)};
    if (name == "wait") return {.verb = Verb::wait, .count = formula(element)};
    if (name == "vanish") return {.verb = Verb::vanish};
    if (name == "repeat") {
      Pattern::Command repeat{.verb = Verb::action,
                              .link = link_within(element, "action"),
                              .count = needed_formula(element, "times")};
      if (numbers_.count(&element) != 0)
        repeat.first_action = std::exchange(repeat.link, link(element));
      return repeat;
    }

    Pattern::Command change{.verb = Verb::accel, .count = needed_formula(element, "term")};
    if (name == "accel") {
      change.first = amount(element.child("horizontal"));
      change.second = amount(element.child("vertical"));
    } else if (name == "changeSpeed") {
      change.verb = Verb::change_speed;
      change.first = amount(needed(element, "speed"));
    } else {
      change.verb = Verb::change_direction;
      change.first = amount(needed(element, "direction"));
    }
    return change;
  }

  const std::string& file_;
  Pattern pattern_;
  std::map<std::string, Definitions> defined_;
  std::map<const XmlElement*, std::uint32_t> numbers_;
  std::optional<Problem> error_;
};

}  // namespace

Result<std::shared_ptr<const Pattern>> parse_pattern(std::string bytes, const std::string& file) {
  if (bytes.size() > limits::pattern_bytes) {
    return failure("limit", file,
                   fmt::format("is larger than {} MiB, the limit for a BulletML file",
                               limits::pattern_bytes >> 20U));
  }

  const std::uint64_t hash = hash_text(bytes);
  const auto root = parse_xml(std::move(bytes), file);
  if (!root) return tl::make_unexpected(root.error());

  auto pattern = PatternReader(file).read(*root);
  if (!pattern) return tl::make_unexpected(std::move(pattern.error()));

  pattern->hash = hash;
  return std::make_shared<const Pattern>(std::move(*pattern));
}

}  // namespace kasuri
