#include "shared/format/json_text.hpp"

#include <fmt/core.h>

#include "shared/format/contents.hpp"
#include "shared/text/encoding.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view spaces = " \t\r\n";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool starts_object_line(std::string_view text, std::size_t at) {
  if (!text.substr(at).starts_with("{\"id\"") || text[at - 1] != ' ') return false;
  return text[text.find_last_not_of(' ', at - 1)] == '\n';
}

/// Empty for what may be JSON.
std::string_view foreign_kind(std::string_view text) {
  if (const Contents known = contents_of(text); !known.name.empty()) return known.name;

  const std::size_t first = text.find_first_not_of(spaces);
  const std::string_view head = text.substr(first == npos ? 0 : first, 2048);
  if (head.starts_with("Version:") || head.starts_with("Level:")) {
    return "an LBreakout level set; import it with `kasuri import`";
  }
  if (!head.starts_with('<') || head.starts_with("<<")) return {};
  if (head.find("<bulletml") != npos) return "a BulletML file; import it with `kasuri import`";
  if (head.find("<map") != npos) return "a Tiled map; import it with `kasuri import`";
  return "XML or HTML";
}

struct Cause {
  const char* code;
  std::string message;
  std::size_t offset;
};

/// A cause that shows in the text as a whole, wherever the parser stopped.
std::optional<Cause> general_cause(std::string_view text) {
  if (text.find_first_not_of(spaces) == npos) return Cause{"empty-file", "the file is empty", 0};

  if (const std::string_view kind = foreign_kind(text); !kind.empty()) {
    return Cause{"wrong-kind", fmt::format("this is not a Kasuri JSON file, but {}", kind), 0};
  }
  for (const std::string_view marker : {"\n<<<<<<<", "\n=======", "\n>>>>>>>"}) {
    const std::size_t at = text.starts_with(marker.substr(1)) ? 0 : text.find(marker);
    if (at == npos) continue;
    return Cause{"merge-conflict",
                 "this is a merge conflict marker: keep the lines that you want from both sides, "
                 "and remove the markers",
                 at == 0 ? 0 : at + 1};
  }
  if (const auto bad = first_invalid_utf8(text); bad && *bad + 3 < text.size()) {
    return Cause{"encoding",
                 "the text is not UTF-8, but in another encoding such as Shift-JIS or Latin-1; "
                 "save it as UTF-8",
                 *bad};
  }
  return std::nullopt;
}

/// The start of the token that ends at `last`.
std::size_t token_start(std::string_view text, std::size_t last) {
  constexpr std::string_view stops = " \t\r\n,:[]{}\"";
  if (text[last] == '"' && last > 0) {
    const std::size_t open = text.rfind('"', last - 1);
    return open != npos && text.substr(open, last - open).find('\n') == npos ? open : last;
  }
  if (stops.find(text[last]) != npos) return last;

  const std::size_t stop = text.find_last_of(stops, last);
  return stop == npos ? 0 : stop + 1;
}

Cause local_cause(std::string_view text, std::size_t read, std::string_view parser) {
  const auto says = [&](std::string_view words) { return parser.find(words) != npos; };
  const std::size_t last = std::clamp<std::size_t>(read, 1, text.size()) - 1;
  if (read > text.size() || text.find_first_not_of('\0', last) == npos) {
    return {"cut-off", "the file is cut off: it ends before the JSON does", last};
  }

  if (says("invalid string")) {
    if (says("backslash") || says("\\u")) {
      return {"syntax", R"(a backslash in text must be doubled, as \\; paths can use /)", last};
    }
    return {"syntax", "this text has no closing quote, or holds a line break or a tab", last};
  }

  const std::size_t start = token_start(text, last);
  const std::string_view token = text.substr(start, text.find_first_of(" \t\r\n,]}", last) - start);
  const std::size_t before = start == 0 ? npos : text.find_last_not_of(spaces, start - 1);
  const char previous = before == npos ? '\0' : text[before];

  if (says("number overflow")) return {"syntax", "this number is too large", start};
  if (is_digit(text[start]) && start >= 2 && text[start - 1] == ',' && is_digit(text[start - 2])) {
    return {"syntax", "this number has a decimal comma: write 80.5, and not 80,5", start - 1};
  }
  if (text[start] == '\'' || token.starts_with("\xe2\x80\x9c")) {
    return {"syntax", "JSON needs straight double quotes here", start};
  }
  if (says("expected end of input")) return {"syntax", "more follows the end of the JSON", start};
  if (says("invalid literal") || says("invalid number")) {
    return {"syntax",
            fmt::format("{} is not JSON: text needs double quotes, and numbers look like -0.5",
                        in_quotes(token.substr(0, 32))),
            start};
  }

  const bool starts_value = std::string_view("\"{[-").find(text[start]) != npos;
  if (says("expected ':'")) return {"syntax", "a colon is missing after the key", start};
  if ((says("expected '}'") || says("expected ']'")) && (starts_value || is_digit(text[start])) &&
      previous != ',') {
    return {"syntax", "a comma is missing before this", start};
  }
  return {"syntax", fmt::format("this {} is not expected here", in_quotes(text.substr(start, 1))),
          start};
}

}  // namespace

std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = open + 1;
  while (at < text.size() && text[at] != '"' && text[at] != '\n') {
    at += text[at] == '\\' ? 2U : 1U;
  }
  return std::min(at, text.size());
}

Result<std::string> decoded_text(std::string bytes, const std::string& file) {
  if (auto text = decode_text(std::move(bytes))) return std::move(*text);
  return failure("encoding", file,
                 "this is binary data, or text in an encoding that cannot be read, such as "
                 "UTF-16 that is cut off or has no byte order mark; save it as UTF-8",
                 1, 1);
}

Blanked blank_extras(std::string& text) {
  Blanked blanked;
  std::size_t comma = npos;
  char previous = '\0';

  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    if (c == '/' && (next == '/' || next == '*')) {
      const std::size_t close =
          next == '/' ? text.find_first_of("\r\n", at) : text.find("*/", at + 2);
      const std::size_t end = close == npos ? text.size() : close + (next == '*' ? 2 : 0);
      for (; at < end; ++at) {
        if (text[at] != '\n') text[at] = ' ';
      }
      --at;
      blanked.comments = true;
      continue;
    }
    if (spaces.find(c) != npos) continue;

    if ((c == '}' || c == ']') && comma != npos) {
      text[comma] = ' ';
      blanked.commas = true;
    }
    if (previous == '}' && starts_object_line(text, at)) {
      text[at - 1] = ',';
      if (!blanked.first_seam) blanked.first_seam = at;
    }
    comma = c == ',' && previous != '[' && previous != '{' ? at : npos;
    previous = c;
    if (c == '"') at = closing_quote(text, at);
  }
  return blanked;
}

TextPosition position_of(std::string_view text, std::size_t offset, TextPosition from) {
  for (; from.offset < std::min(offset, text.size()); ++from.offset) {
    const auto byte = static_cast<unsigned char>(text[from.offset]);
    if (byte == '\n') {
      ++from.line;
      from.column = 1;
    } else if ((byte & 0xc0U) != 0x80) {
      ++from.column;
    }
  }
  return from;
}

Problem syntax_problem(std::string_view text, std::size_t read, std::string_view parser_message,
                       const Place& within) {
  std::optional<Cause> cause = general_cause(text);
  if (!cause) {
    cause = local_cause(text, read, parser_message);
    if (!within.empty()) cause->message += fmt::format(" (at {})", within.text());
  }

  const TextPosition position = position_of(text, cause->offset);
  return {.message = cause->message,
          .code = cause->code,
          .place = within,
          .line = position.line,
          .column = position.column};
}

}  // namespace kasuri
