#include "editor/exchange/lua/module.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "editor/exchange/hitboxes/document.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

// One function can have only 65,536 constants in LuaJIT. It also has only about 250 registers, of
// which each list that is still open takes one for every item, up to 50. So a table that is large
// or long is made in pieces, with a function for each.
constexpr std::size_t most_values_of_a_lua_function = 20'000;
constexpr std::size_t most_records_of_a_lua_list = 32;

constexpr std::string_view lua_join = R"(
-- Lua limits the size of a function, so large tables are made in pieces.
local function join(pieces)
  local whole = {}
  for i = 1, #pieces do
    local count = #whole
    for key, value in pairs(pieces[i]()) do
      whole[type(key) == "number" and count + key or key] = value
    end
  end
  return whole
end
)";

bool is_lua_name(std::string_view text) {
  constexpr std::array<std::string_view, 23> keywords{
      "and",      "break",  "do",     "else", "elseif", "end",   "false", "for",
      "function", "global", "goto",   "if",   "in",     "local", "nil",   "not",
      "or",       "repeat", "return", "then", "true",   "until", "while"};
  constexpr std::string_view first = "abcdefghijklmnopqrstuvwxyz_";
  return !text.empty() && first.find(text.front()) != std::string_view::npos &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") ==
             std::string_view::npos &&
         std::find(keywords.begin(), keywords.end(), text) == keywords.end();
}

class LuaWriter {
 public:
  std::string write(const Value& document) && {
    append(document, 0);
    return fmt::format(
        "-- Hitboxes, exported by Kasuri. The next export replaces this file.\n"
        "{}\nreturn {}\n",
        joins_ ? lua_join : "", out_);
  }

 private:
  /// An item of a list has no key.
  struct Entry {
    const std::string* key;
    const Value* value;
  };

  void append_text(std::string_view text) {
    out_ += '"';
    for (const char c : text) {
      const auto byte = static_cast<unsigned char>(c);
      if (c == '"' || c == '\\') out_ += '\\';
      if (byte < 0x20 || byte == 0x7f) {
        out_ += fmt::format("\\{:03}", byte);
      } else {
        out_ += c;
      }
    }
    out_ += '"';
  }

  void new_line(std::size_t indent) { out_.append("\n").append(indent, ' '); }

  void append_table(std::span<const Entry> entries, bool one_line, std::size_t indent) {
    const char* separator = "";
    out_ += '{';
    for (const Entry& entry : entries) {
      out_ += std::exchange(separator, one_line ? ", " : ",");
      if (!one_line) new_line(indent + 2);
      if (entry.key != nullptr && is_lua_name(*entry.key)) {
        out_.append(*entry.key) += " = ";
      } else if (entry.key != nullptr) {
        out_ += '[';
        append_text(*entry.key);
        out_ += "] = ";
      }
      append(*entry.value, indent + 2);
    }
    if (!one_line) new_line(indent);
    out_ += '}';
  }

  void append_in_pieces(std::span<const Entry> entries, bool one_line, std::size_t indent) {
    joins_ = true;
    out_ += "join{";
    while (!entries.empty()) {
      std::size_t taken = 0;
      std::size_t values = 0;
      for (; taken < entries.size(); ++taken) {
        values += count_values(*entries[taken].value, most_values_of_a_lua_function);
        const bool is_long = !one_line && taken == most_records_of_a_lua_list;
        if (taken > 0 && (is_long || values > most_values_of_a_lua_function)) break;
      }
      new_line(indent + 2);
      out_ += "function() return ";
      append_table(entries.first(taken), one_line, indent + 2);
      out_ += " end,";
      entries = entries.subspan(taken);
    }
    new_line(indent);
    out_ += '}';
  }

  void append(const Value& value, std::size_t indent) {
    if (value.is_text()) return append_text(value.text());
    if (value.is_number()) return append_number(out_, value.number());
    if (value.is_flag()) {
      out_ += value.flag() ? "true" : "false";
      return;
    }

    std::vector<Entry> entries;
    for (const Value& item : value.items()) {
      entries.push_back({nullptr, &item});
    }
    for (const Member& member : value.members()) {
      if (!member.value.is_null()) entries.push_back({&member.key, &member.value});
    }

    const bool one_line = is_one_line(value);
    if ((!one_line && value.items().size() > most_records_of_a_lua_list) ||
        count_values(value, most_values_of_a_lua_function) > most_values_of_a_lua_function) {
      append_in_pieces(entries, one_line, indent);
    } else {
      append_table(entries, one_line, indent);
    }
  }

  std::string out_;
  bool joins_ = false;
};

}  // namespace

std::string lua_module(const Value& document) {
  return LuaWriter().write(document);
}

}  // namespace kasuri
