#include "shared/format/xml_slips.hpp"

#include <algorithm>

namespace kasuri {
namespace {

/// Goes through loose XML a piece at a time, and writes it to `out` as strict XML if that is given.
class LooseXml {
 public:
  LooseXml(std::string_view text, std::string* out) : rest(text), out_(out) {}

  /// Reads some text and the tag after it. False once there is no more.
  bool read_piece() {
    put(take(rest.find('<')));
    if (rest.starts_with("<!--")) {
      put(take(past("-->", 4)));
    } else if (rest.starts_with("<![CDATA[")) {
      put(take(past("]]>", 9)));
    } else if (rest.starts_with("<?")) {
      comment_out(past("?>", 2));
    } else if (rest.starts_with("<!")) {
      comment_out(past_declaration());
    } else {
      read_tag();
    }
    return !rest.empty();
  }

  std::string_view rest;
  std::size_t nodes = 0;

 private:
  static constexpr std::size_t unclosed = std::string_view::npos;

  std::string_view take(std::size_t count) {
    const std::string_view piece = rest.substr(0, count);
    rest.remove_prefix(piece.size());
    return piece;
  }

  std::string_view take_name() {
    const auto is_in_name = [](char c) {
      return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= ':') ||
             c == '_' || c == '-' || c == '.' || static_cast<unsigned char>(c) >= 0x80;
    };
    return take(static_cast<std::size_t>(std::find_if_not(rest.begin(), rest.end(), is_in_name) -
                                         rest.begin()));
  }

  void put(std::string_view piece) {
    if (out_ != nullptr) *out_ += piece;
  }

  void put_name(std::string_view name) {
    if (name.substr(0, 1).find_first_of("0123456789-.:") == 0) put(":");
    put(name);
  }

  std::size_t past(std::string_view end, std::size_t from) const {
    const std::size_t at = rest.find(end, from);
    return at == unclosed ? unclosed : at + end.size();
  }

  /// Brackets nest in it, but not within quotes or comments.
  std::size_t past_declaration() const {
    std::size_t at = 2;
    for (int depth = 1; depth > 0;) {
      at = rest.find_first_of("<>\"'", at);
      if (at == unclosed) break;

      if (rest.substr(at).starts_with("<!--")) {
        at = past("-->", at + 4);
      } else if (rest[at] == '<' || rest[at] == '>') {
        depth += rest[at++] == '<' ? 1 : -1;
      } else {
        at = past(rest.substr(at, 1), at + 1);
      }
    }
    return at;
  }

  void comment_out(std::size_t length) {
    const std::string_view piece = take(length);
    if (length == unclosed || out_ == nullptr) return put(piece);

    // The comment's own seven characters take the place of the first few.
    put("<!--");
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (piece[i] == '\n' || piece[i] == '\r') {
        *out_ += piece[i];
      } else if (i >= 7) {
        *out_ += ' ';
      }
    }
    put("-->");
  }

  void read_tag() {
    const bool closes = rest.starts_with("</");
    put(take(closes ? 2 : 1));
    const std::string_view element = take_name();
    if (element.empty()) return;

    const std::size_t prefix = element.rfind(':') + 1;
    put_name(element.substr(prefix));
    if (out_ != nullptr) out_->append(prefix, ' ');
    if (closes) return;

    for (++nodes;; ++nodes) {
      const std::string_view space = take(rest.find_first_not_of(" \t\r\n"));
      const std::string_view name = take_name();
      put(space.empty() && !name.empty() ? " " : space);
      put_name(name);
      if (name.empty()) return;

      put(take(rest.find_first_not_of(" \t\r\n=")));
      if (!rest.starts_with('"') && !rest.starts_with('\'')) return;
      put(take(past(rest.substr(0, 1), 1)));
    }
  }

  std::string* out_;
};

}  // namespace

std::string without_xml_slips(std::string_view text) {
  std::string strict;
  strict.reserve(text.size() + text.size() / 16);
  LooseXml loose(text, &strict);
  while (loose.read_piece()) {
  }
  return strict;
}

std::optional<std::size_t> where_xml_passes(std::string_view text, std::size_t most_nodes) {
  LooseXml loose(text, nullptr);
  while (loose.nodes <= most_nodes && loose.read_piece()) {
  }
  if (loose.nodes <= most_nodes) return std::nullopt;
  return text.size() - loose.rest.size();
}

}  // namespace kasuri
