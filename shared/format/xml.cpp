// Patterns travel in replays, so this must build for the web and for Windows, where only
// header-only libraries are at hand. RapidXML is one, but it recurses without a bound, and to bound
// the nesting beforehand takes a tokeniser as exact as this whole reader.

#include "shared/format/xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "shared/level/limits.hpp"
#include "shared/text/encoding.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_xml_attributes = 256;
constexpr std::string_view xml_spaces = " \t\r\n";

bool is_xml_name_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == ':' || c == '-' || c == '.';
}

/// What stands between `&` and `;`.
std::optional<char32_t> entity_value(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, char32_t>, 5> own{
      {{"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}}};
  for (const auto& entity : own) {
    if (entity.first == name) return entity.second;
  }
  if (!name.starts_with('#')) return {};

  const bool hex = name.starts_with("#x");
  name.remove_prefix(hex ? 2 : 1);
  std::uint32_t point = 0;
  const char* end = name.data() + name.size();
  const auto read = std::from_chars(name.data(), name.data() + name.size(), point, hex ? 16 : 10);
  const bool is_character = point > 0 && point <= 0x10ffff && (point < 0xd800 || point >= 0xe000);
  if (read.ec != std::errc() || read.ptr != end || !is_character) return {};
  return point;
}

bool declares_latin1(std::string_view text) {
  if (!text.starts_with("<?xml")) return false;

  const std::string declaration =
      lower_case(text.substr(0, std::min<std::size_t>(text.find('>'), 200)));
  const std::size_t at = declaration.find("iso-8859-1");
  return at != std::string::npos && declaration.find_first_of("\"'", at) == at + 10;
}

/// XML reads CRLF, and CR alone, as LF.
void normalize_line_ends(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] != '\r') {
      text[kept++] = text[at];
    } else if (text[at + 1] != '\n') {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

class XmlReader {
 public:
  /// Without `keep`, it only checks, and holds no more than the elements that are open.
  XmlReader(std::string_view text, const std::string& file, bool keep)
      : text_(text), file_(file), keep_(keep) {}

  Result<XmlElement> read() {
    while (at_ < text_.size()) {
      if (!read_piece()) return tl::make_unexpected(std::move(problem_));
    }
    if (root_) return std::move(*root_);

    if (open_.empty()) {
      fail("has no XML element in it");
    } else {
      fail(fmt::format("the file is cut off: <{}> from line {} is not closed", open_.back().name,
                       open_.back().line));
    }
    return tl::make_unexpected(std::move(problem_));
  }

 private:
  /// Brings the line count up to the place that has been reached.
  int column() {
    for (; counted_ < std::min(at_, text_.size()); ++counted_) {
      if (text_[counted_] == '\n') {
        ++line_;
        line_start_ = counted_ + 1;
      }
    }
    return static_cast<int>(counted_ - line_start_) + 1;
  }

  bool fail(std::string message, const char* code = "bad-xml") {
    const int place = column();
    problem_ = failure(code, file_, std::move(message), line_, place).value();
    return false;
  }

  bool expected(std::string_view what) {
    if (at_ >= text_.size()) return fail("the file is cut off within a tag");
    return fail(fmt::format("expected {} here", what));
  }

  bool take(std::string_view word) {
    if (!text_.substr(at_).starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  void skip_spaces() { at_ = std::min(text_.find_first_not_of(xml_spaces, at_), text_.size()); }

  bool skip_past(std::string_view end, std::string_view what) {
    const std::size_t found = text_.find(end, at_);
    if (found == std::string_view::npos) {
      return fail(fmt::format("the file is cut off: this {} is not closed", what));
    }
    at_ = found + end.size();
    return true;
  }

  std::string_view take_name() {
    const std::size_t from = at_;
    while (at_ < text_.size() && at_ - from < 200 && is_xml_name_byte(text_[at_])) {
      ++at_;
    }
    return text_.substr(from, at_ - from);
  }

  std::string take_element_name() {
    const std::string_view name = take_name();
    return std::string(name.substr(name.rfind(':') + 1));
  }

  bool count_node() {
    if (++nodes_ <= limits::xml_nodes) return true;
    return fail(fmt::format("has more than {} elements and attributes", limits::xml_nodes),
                "limit");
  }

  bool read_piece() {
    if (text_[at_] != '<') return read_text();
    if (text_.substr(at_).starts_with("<<<<<<<")) {
      return fail("has a merge conflict marker; resolve the conflict first", "merge-conflict");
    }
    if (take("<!--")) return skip_past("-->", "comment");
    if (take("<?")) return skip_past("?>", "declaration");
    if (take("<![CDATA[")) return read_cdata();
    if (take("<!")) return skip_doctype();
    if (take("</")) return read_end_tag();
    return read_start_tag();
  }

  /// The declarations within a DOCTYPE's brackets are skipped as well, and none is acted on.
  bool skip_doctype() {
    int depth = 1;
    while (depth > 0) {
      if (at_ >= text_.size()) return fail("the file is cut off within its DOCTYPE");

      const std::string_view c = text_.substr(at_, 1);
      if (take("<!--")) {
        if (!skip_past("-->", "comment")) return false;
        continue;
      }
      ++at_;
      if ((c == "\"" || c == "'") && !skip_past(c, "quotation")) return false;
      if (c == "<") ++depth;
      if (c == ">") --depth;
    }
    return true;
  }

  /// Reads up to `end` as it stands.
  bool read_plain(std::size_t end, std::string& out) {
    const std::string_view piece = text_.substr(at_, end - at_);
    if (const auto bad = first_invalid_utf8(piece)) {
      at_ += *bad;
      return fail("is in an encoding other than UTF-8; save it as UTF-8", "encoding");
    }
    if (keep_) out += piece;
    at_ = end;
    return true;
  }

  /// Reads up to `end`, with entities replaced.
  bool read_characters(std::size_t end, std::string& out) {
    const std::string_view text = text_.substr(0, end);
    while (read_plain(std::min(text.find('&', at_), end), out)) {
      if (at_ == end) return true;

      const std::string_view near = text.substr(at_ + 1, 32);
      const std::size_t length = near.find(';');
      const auto point = entity_value(near.substr(0, length));
      if (length == std::string_view::npos || !point) {
        return fail("uses an entity, and entities are not followed; write & itself as &amp;");
      }
      if (keep_) append_utf8(out, *point);
      at_ += length + 2;
    }
    return false;
  }

  bool read_text() {
    const std::size_t end = std::min(text_.find('<', at_), text_.size());
    if (!open_.empty()) return read_characters(end, open_.back().text);

    skip_spaces();
    if (at_ == end) return true;
    return fail(root_ ? "has text after the end of its XML" : "starts with text that is not XML");
  }

  bool read_cdata() {
    const std::size_t end = text_.find("]]>", at_);
    if (open_.empty() || end == std::string_view::npos) return fail("has a stray CDATA section");
    return read_plain(end, open_.back().text) && take("]]>");
  }

  bool read_attribute(XmlElement& element) {
    XmlElement::Attribute attribute{std::string(take_name()), {}};
    if (attribute.name.empty()) return expected("an attribute or >");
    if (element.attribute(attribute.name) != nullptr) {
      return fail(fmt::format("<{}> has {} twice", element.name, attribute.name));
    }
    if (element.attributes.size() == most_xml_attributes) {
      return fail(fmt::format("<{}> has too many attributes", element.name), "limit");
    }

    skip_spaces();
    if (!take("=")) return expected("=");
    skip_spaces();
    if (!take("\"") && !take("'")) return expected("a value in straight quotes");

    const std::size_t end = text_.find(text_[at_ - 1], at_);
    if (end == std::string_view::npos) return fail("the file is cut off: this value is not closed");
    if (!read_characters(end, attribute.value)) return false;

    ++at_;
    element.attributes.push_back(std::move(attribute));
    return count_node();
  }

  bool read_start_tag() {
    if (root_) return fail("has a second element after the end of its XML");
    if (open_.size() == limits::nesting) {
      return fail(fmt::format("nests more than {} elements deep", limits::nesting), "limit");
    }

    XmlElement& element = open_.emplace_back();
    element.column = column();
    element.line = line_;
    ++at_;
    element.name = take_element_name();
    if (element.name.empty()) return expected("the name of an element");

    for (skip_spaces(); !take(">"); skip_spaces()) {
      if (take("/>")) return close();
      if (!read_attribute(element)) return false;
    }
    return true;
  }

  bool read_end_tag() {
    const std::string name = take_element_name();
    skip_spaces();
    if (!take(">")) return expected(">");
    if (open_.empty()) return fail(fmt::format("</{}> closes nothing", name));
    if (name != open_.back().name) {
      return fail(fmt::format("</{}> does not close <{}> from line {}", name, open_.back().name,
                              open_.back().line));
    }
    return close();
  }

  bool close() {
    XmlElement element = std::move(open_.back());
    open_.pop_back();
    if (open_.empty()) {
      root_ = std::move(element);
    } else if (keep_) {
      open_.back().children.push_back(std::move(element));
    }
    return count_node();
  }

  std::string_view text_;
  const std::string& file_;
  bool keep_ = true;
  std::size_t at_ = 0;
  std::size_t nodes_ = 0;
  std::size_t counted_ = 0;
  std::size_t line_start_ = 0;
  int line_ = 1;
  std::vector<XmlElement> open_;
  std::optional<XmlElement> root_;
  Problem problem_;
};

}  // namespace

const std::string* XmlElement::attribute(std::string_view wanted) const {
  for (const Attribute& one : attributes) {
    if (one.name == wanted) return &one.value;
  }
  return nullptr;
}

const XmlElement* XmlElement::child(std::string_view wanted) const {
  for (const XmlElement& one : children) {
    if (one.name == wanted) return &one;
  }
  return nullptr;
}

Result<XmlElement> parse_xml(std::string bytes, const std::string& file) {
  std::optional<std::string> text = unmarked_text(std::move(bytes));
  if (!text) {
    return failure("encoding", file, "is in an encoding that cannot be read; save it as UTF-8");
  }
  normalize_line_ends(*text);
  if (declares_latin1(*text) && first_invalid_utf8(*text)) text = latin1_to_utf8(*text);

  // A file that could pass the limit is checked first, so that refusing it takes little memory.
  if (text->size() > limits::xml_nodes) {
    if (auto checked = XmlReader(*text, file, false).read(); !checked) return checked;
  }
  return XmlReader(*text, file, true).read();
}

}  // namespace kasuri
