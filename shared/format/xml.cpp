#include "shared/format/xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <optional>
#include <pinned/pugixml/pugixml.hpp>
#include <utility>

#include "shared/format/contents.hpp"
#include "shared/format/xml_slips.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/encoding.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_xml_attributes = 256;

/// Twice what pugixml needs for the most nodes that a file may have. It has no limit of its own, so
/// this is what stops it early in a file that has far more.
constexpr std::size_t most_xml_memory = limits::xml_nodes * 72;

/// A larger text is counted before it is copied, so that refusing it takes no more memory.
constexpr std::size_t largest_uncounted_xml = std::size_t{32} << 20U;

/// Empty but while a file is parsed, since decode_text() calls pugixml too.
thread_local std::optional<std::size_t> xml_memory_used;

void* allocate_for_xml(std::size_t size) {
  if (xml_memory_used) *xml_memory_used += size;
  return xml_memory_used > most_xml_memory ? nullptr : std::malloc(size);
}

/// It is set before any thread starts, since pugixml keeps its allocator in a plain global.
[[maybe_unused]] const bool xml_memory_is_limited = [] {
  pugi::set_memory_management_functions(allocate_for_xml, std::free);
  return true;
}();

/// Whether what follows an `&` is one of XML's own five entities, or the number of a character.
bool is_own_entity(std::string_view rest) {
  const std::string_view name = rest.substr(0, rest.substr(0, 32).find(';') + 1);
  if (name.starts_with('#')) {
    return name.find_first_not_of("#x0;") != std::string_view::npos &&
           name.find_first_not_of("#x0123456789abcdefABCDEF;") == std::string_view::npos;
  }
  return name == "lt;" || name == "gt;" || name == "amp;" || name == "quot;" || name == "apos;";
}

std::string_view local_name(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.rfind(':') + 1);
}

/// pugixml parses a copy of the text in place, so each name and value that it gives tells, by its
/// address, where in the text it stood.
class XmlReader {
 public:
  /// `stray_cause` is what to say of a byte that is no part of a character.
  XmlReader(std::string text, const std::string& file, std::string stray_cause)
      : text_(std::move(text)), file_(file), stray_cause_(std::move(stray_cause)) {
    // pugixml would take a zero byte, even in a comment, for the end of the file.
    std::replace(text_.begin(), text_.end(), '\0', ' ');
  }

  Result<XmlElement> read() {
    if (text_.size() > largest_uncounted_xml) {
      if (const auto at = where_xml_passes(text_, limits::xml_nodes)) fail_as_too_large(*at);
      if (problem_) return tl::make_unexpected(std::move(*problem_));
    }

    pugi::xml_parse_result parsed = parse(text_);
    if (!parsed && parsed.status != pugi::status_out_of_memory) {
      std::string().swap(parsed_text_);
      text_ = without_xml_slips(text_);
      is_mended_ = true;
      parsed = parse(text_);
    }

    // After an error, the document holds all that came before it, and the first fault is wanted.
    check_children(document_, 0);
    if (!problem_ && !parsed) explain(parsed);
    if (!document_.document_element()) fail(text_.size(), "has no XML element in it");
    if (problem_) return tl::make_unexpected(std::move(*problem_));
    return element_of(document_.document_element());
  }

 private:
  struct Position {
    std::size_t offset = 0;
    int line = 1;
    int column = 1;
  };

  pugi::xml_parse_result parse(std::string_view text, std::string_view more = {}) {
    constexpr unsigned options = pugi::parse_cdata | pugi::parse_escapes | pugi::parse_eol |
                                 pugi::parse_ws_pcdata | pugi::parse_fragment;
    document_.reset();
    parsed_text_.reserve(text_.size() + 16);
    parsed_text_.assign(text).append(more);

    xml_memory_used = 0;
    const pugi::xml_parse_result parsed = document_.load_buffer_inplace(
        parsed_text_.data(), parsed_text_.size() + 1, options, pugi::encoding_utf8);
    xml_memory_used.reset();
    return parsed;
  }

  const char* written_name(pugi::xml_attribute attribute) const {
    return attribute.name() + (is_mended_ && attribute.name()[0] == ':' ? 1 : 0);
  }

  /// For a name or a value that a node lacks, pugixml gives an empty text of its own.
  bool is_parsed(const char* text) const {
    return std::less_equal<>()(parsed_text_.data(), text) &&
           std::less_equal<>()(text, parsed_text_.data() + parsed_text_.size());
  }

  std::size_t offset_of(const char* parsed) const {
    return static_cast<std::size_t>(parsed - parsed_text_.data());
  }

  /// Counts on from the last position, since they are mostly asked for in order.
  Position position_at(std::size_t offset) {
    if (offset < last_.offset) last_ = {};
    for (; last_.offset < std::min(offset, text_.size()); ++last_.offset) {
      const char c = text_[last_.offset];
      const bool ends_line = c == '\n' || (c == '\r' && text_[last_.offset + 1] != '\n');
      last_.line += ends_line ? 1 : 0;
      last_.column = ends_line ? 1 : last_.column + 1;
    }
    return last_;
  }

  /// The first failure is kept.
  void fail(std::size_t offset, std::string message, const char* code = "bad-xml") {
    if (problem_) return;
    const Position at = position_at(offset);
    problem_ = failure(code, file_, std::move(message), at.line, at.column).value();
  }

  void fail_as_too_large(std::size_t offset) {
    fail(offset, fmt::format("has more than {} elements and attributes", limits::xml_nodes),
         "limit");
  }

  void check_encoding(const char* parsed) {
    if (const auto stray = first_invalid_utf8(parsed)) {
      fail(offset_of(parsed) + *stray, stray_cause_ + "; save it as UTF-8", "encoding");
    }
  }

  /// pugixml leaves an entity that it does not know in the value, as if it were text.
  void check_value(const char* parsed, char closer) {
    const std::size_t start = offset_of(parsed);
    const std::string_view written =
        std::string_view(text_).substr(start, text_.find(closer, start) - start);
    for (std::size_t at = written.find('&'); at < written.size(); at = written.find('&', at + 1)) {
      if (is_own_entity(written.substr(at + 1))) continue;
      fail(start + at, "uses an entity, and entities are not followed; write & itself as &amp;");
    }
    check_encoding(parsed);
  }

  void check_element(pugi::xml_node element, std::size_t depth) {
    const std::size_t start = offset_of(element.name()) - 1;
    if (depth == 0 && element != document_.document_element()) {
      fail(start, "has a second element after the end of its XML");
    }
    if (depth == limits::nesting) {
      fail(start, fmt::format("nests more than {} elements deep", limits::nesting), "limit");
    }
    check_encoding(element.name());

    std::size_t attributes = 0;
    for (auto one = element.first_attribute(); !problem_ && !one.empty();
         one = one.next_attribute()) {
      const auto [name, value] = std::pair(one.name(), one.value());
      if (!is_parsed(name)) break;

      check_encoding(name);
      if (element.attribute(name) != one) {
        fail(offset_of(name),
             fmt::format("<{}> has {} twice", local_name(element), written_name(one)));
      }
      if (++attributes > most_xml_attributes) {
        fail(start, fmt::format("<{}> has too many attributes", local_name(element)), "limit");
      }
      if (is_parsed(value)) check_value(value, text_[offset_of(value) - 1]);
    }

    nodes_ += 1 + attributes;
    if (nodes_ > limits::xml_nodes) fail_as_too_large(start);
    check_children(element, depth + 1);
  }

  void check_children(pugi::xml_node parent, std::size_t depth) {
    for (auto node = parent.first_child(); !problem_ && !node.empty(); node = node.next_sibling()) {
      // A node that the parser stopped within can lack its name or its text.
      if (!is_parsed(node.name()) && !is_parsed(node.value())) continue;

      if (node.type() == pugi::node_element) {
        check_element(node, depth);
      } else if (depth == 0) {
        const std::size_t at = text_.find_first_not_of(" \t\r\n", offset_of(node.value()));
        if (at == std::string::npos || text_[at] == '<') continue;
        fail(at,
             nodes_ > 0 ? "has text after the end of its XML" : "starts with text that is not XML");
      } else if (node.type() == pugi::node_cdata) {
        check_encoding(node.value());
      } else {
        check_value(node.value(), '<');
      }
    }
  }

  /// `<name> from line N` for the element that is open at `offset`. pugixml does not say which that
  /// is, so the text is parsed again up to there, with one more element to see where it goes.
  std::optional<std::string> element_open_at(std::size_t offset) {
    parse(std::string_view(text_).substr(0, offset), "<here/>");
    pugi::xml_node open = document_;
    while (!open.last_child().last_child().empty()) {
      open = open.last_child();
    }
    if (open == document_) return std::nullopt;
    return fmt::format("<{}> from line {}", local_name(open),
                       position_at(offset_of(open.name())).line);
  }

  void explain(const pugi::xml_parse_result& parsed) {
    // For the end of the text, pugixml gives the place of the last character.
    const auto offset = static_cast<std::size_t>(parsed.offset);
    const std::size_t at = offset + 1 < text_.size() ? offset : text_.size();
    const std::string_view rest = std::string_view(text_).substr(at);
    const bool unclosed = parsed.status == pugi::status_end_element_mismatch;

    if (parsed.status == pugi::status_out_of_memory) {
      fail_as_too_large(at);
    } else if (rest.starts_with("<<<<<<")) {
      fail(at - 1, "has a merge conflict marker; resolve the conflict first", "merge-conflict");
    } else if (unclosed && rest.empty()) {
      fail(at, fmt::format("the file is cut off: {} is not closed",
                           element_open_at(at).value_or("an element")));
    } else if (rest.find('>') == std::string_view::npos) {
      fail(at, "the file is cut off within a tag or a comment");
    } else if (unclosed) {
      const std::size_t tag = text_.rfind('<', at);
      const std::string_view name = rest.substr(0, rest.find_first_of("> \t\r\n"));
      const std::optional<std::string> open = element_open_at(tag);
      const bool printable = !first_invalid_utf8(name) && in_quotes(name).size() == name.size() + 2;
      fail(tag, fmt::format("</{}> {}", printable ? name.substr(0, 200) : "",
                            open ? "does not close " + *open : "closes nothing"));
    } else if (parsed.status == pugi::status_bad_attribute ||
               parsed.status == pugi::status_bad_start_element) {
      fail(at, "expected > here, or an attribute with = and a value in straight quotes");
    } else {
      fail(at, "this is not XML: " + lower_case(parsed.description()));
    }
  }

  XmlElement element_of(pugi::xml_node node) {
    const Position at = position_at(offset_of(node.name()) - 1);
    XmlElement element{.name = std::string(local_name(node)), .line = at.line, .column = at.column};
    for (const pugi::xml_attribute attribute : node.attributes()) {
      element.attributes.push_back({written_name(attribute), attribute.value()});
    }
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) element.children.push_back(element_of(child));
      element.text += child.value();
    }
    return element;
  }

  std::string text_;
  const std::string& file_;
  std::string stray_cause_;
  std::string parsed_text_;
  pugi::xml_document document_;
  bool is_mended_ = false;
  std::size_t nodes_ = 0;
  Position last_;
  std::optional<Problem> problem_;
};

/// Empty if the text declares none.
std::string declared_encoding(std::string_view text) {
  const std::string_view head = text.substr(0, 200);
  pugi::xml_document document;
  const auto parsed = document.load_buffer(head.data(), head.size(), pugi::parse_declaration);
  if (parsed.encoding == pugi::encoding_latin1) return "ISO-8859-1";

  const pugi::xml_node first = document.first_child();
  return first.type() == pugi::node_declaration ? first.attribute("encoding").value() : "";
}

struct XmlReading {
  Result<XmlElement> root;
  std::optional<std::string> converted;  ///< The text, if its declared encoding was needed.
};

XmlReading read_xml(std::string bytes, const std::string& file) {
  std::optional<std::string> text = decode_text(std::move(bytes));
  if (!text) {
    return {failure("encoding", file, "is in an encoding that cannot be read; save it as UTF-8")};
  }

  const std::string declared = declared_encoding(*text);
  const std::string name = lower_case(declared);
  if (name == "iso-8859-1") *text = with_strays_as_windows_1252(*text);
  if (name.empty() || name.starts_with("utf") || name == "iso-8859-1" || first_invalid_utf8(name)) {
    return {XmlReader(std::move(*text), file, "is in an encoding other than UTF-8").read()};
  }

  // A file that was saved again as UTF-8 often keeps its old declaration, and stays UTF-8.
  const std::string unknown =
      fmt::format("declares the encoding {}, which is not known", in_quotes(declared));
  XmlReading as_utf8{XmlReader(*text, file, unknown).read()};
  if (as_utf8.root || (!first_invalid_utf8(*text) && name != "iso-2022-jp")) return as_utf8;

  std::optional<std::string> converted = decode_text(std::move(*text), declared);
  if (!converted || declared_encoding(*converted) != declared) return as_utf8;
  const std::string stray =
      fmt::format("has a character that is not known in its encoding, {}", in_quotes(declared));
  return {XmlReader(*converted, file, stray).read(), std::move(converted)};
}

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
  const std::string_view other = contents_of(bytes).name;
  const bool is_other = !other.empty() && bytes.find('<') > 4;

  Result<XmlElement> root = read_xml(std::move(bytes), file).root;
  if (root || !is_other) return root;
  return failure("bad-xml", file, fmt::format("is not XML, but {}", other), 1, 1);
}

std::string portable_xml(const std::string& bytes) {
  return read_xml(bytes, "").converted.value_or(bytes);
}

}  // namespace kasuri
