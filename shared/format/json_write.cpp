#include "shared/format/json_write.hpp"

#include <utility>

#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Visits members in the table's order, and then the unknown ones in their own.
template <class Visit>
void in_canonical_order(const Value& value, const Record* record, const Visit& visit) {
  const auto members = value.members();
  if (record == nullptr) {
    for (const Member& member : members) {
      visit(member, nullptr);
    }
    return;
  }

  // A record has fewer than 64 fields, so a bit for each says which are present.
  const Member* known[64];
  std::uint64_t present = 0;
  std::size_t count = 0;
  for (const Member& member : members) {
    const Field* field = record->find(member.key);
    if (field == nullptr) continue;
    const auto index = static_cast<std::size_t>(field - record->fields.data());
    known[index] = &member;
    present |= std::uint64_t{1} << index;
    ++count;
  }

  for (std::size_t index = 0; present != 0; ++index, present >>= 1U) {
    if ((present & 1U) != 0) visit(*known[index], &record->fields[index]);
  }
  if (count == members.size()) return;
  for (const Member& member : members) {
    if (record->find(member.key) == nullptr) visit(member, nullptr);
  }
}

const Field* item_of(const Field* field) {
  return field != nullptr && !field->item.empty() ? &field->item.front() : nullptr;
}

void append_key(std::string& out, const char* separator, std::string_view key) {
  out += separator;
  append_quoted(out, key);
  out += ": ";
}

void append_line(std::string& out, const Value& value, const Field* field) {
  const char* separator = "";
  switch (value.kind()) {
    case Value::Kind::null:
      out += "null";
      break;
    case Value::Kind::flag:
      out += value.flag() ? "true" : "false";
      break;
    case Value::Kind::number:
      if (const std::string* digits = value.exact_digits()) {
        out += *digits;
      } else {
        append_number(out, std::isfinite(value.number()) ? value.number() : 0);
      }
      break;
    case Value::Kind::text:
      append_quoted(out, value.text());
      break;
    case Value::Kind::list:
      out += '[';
      for (const Value& item : value.items()) {
        out += std::exchange(separator, ", ");
        append_line(out, item, item_of(field));
      }
      out += ']';
      break;
    case Value::Kind::record:
      out += '{';
      if (item_of(field) == nullptr) {
        append_members(out, value, field != nullptr ? field->record : nullptr, "");
      } else {
        for (const Member& member : value.members()) {
          append_key(out, std::exchange(separator, ", "), member.key);
          append_line(out, member.value, item_of(field));
        }
      }
      out += '}';
      break;
  }
}

bool is_container(const Value& value) {
  return value.is_list() || value.is_record();
}

bool takes_a_line_each(const Value& value, const Field* field) {
  if (value.items().empty() && value.members().empty()) return false;
  if (const Field* item = item_of(field)) {
    return item->kind != FieldKind::text && item->kind != FieldKind::category &&
           item->kind != FieldKind::counter && item->file != FileKind::library;
  }
  return field == nullptr && is_container(value.item(0));
}

void append_lines(std::string& out, const Value& value, const Field* field) {
  const char* separator = "\n    ";
  out += value.is_list() ? '[' : '{';
  for (const Value& item : value.items()) {
    out += std::exchange(separator, ",\n    ");
    append_line(out, item, item_of(field));
  }
  for (const Member& member : value.members()) {
    append_key(out, std::exchange(separator, ",\n    "), member.key);
    append_line(out, member.value, item_of(field));
  }
  out += value.is_list() ? "\n  ]" : "\n  }";
}

/// A record at the top of a file. From format 2 on, its lists have a line for each item too.
void append_top_record(std::string& out, const Value& value, const Record& record) {
  const char* separator = "";
  out += '{';
  in_canonical_order(value, &record, [&](const Member& member, const Field* field) {
    append_key(out, std::exchange(separator, ", "), member.key);
    (takes_a_line_each(member.value, field) ? append_lines : append_line)(out, member.value, field);
  });
  out += '}';
}

void append_pretty(std::string& out, const Value& value, std::size_t depth) {
  if (value.members().empty() &&
      std::none_of(value.items().begin(), value.items().end(), is_container)) {
    append_line(out, value, nullptr);
    return;
  }

  const char* separator = "\n";
  const auto new_line = [&] {
    out += std::exchange(separator, ",\n");
    out.append(2 * (depth + 1), ' ');
  };
  out += value.is_list() ? '[' : '{';
  for (const Value& item : value.items()) {
    new_line();
    append_pretty(out, item, depth + 1);
  }
  for (const Member& member : value.members()) {
    new_line();
    append_key(out, "", member.key);
    append_pretty(out, member.value, depth + 1);
  }
  out += '\n';
  out.append(2 * depth, ' ');
  out += value.is_list() ? ']' : '}';
}

}  // namespace

void append_members(std::string& out, const Value& value, const Record* record,
                    const char* separator) {
  in_canonical_order(value, record, [&](const Member& member, const Field* field) {
    append_key(out, std::exchange(separator, ", "), member.key);
    append_line(out, member.value, field);
  });
}

void append_document_members(std::string& out, const Value& value, const Record* record) {
  const char* separator = "\n  ";
  in_canonical_order(value, record, [&](const Member& member, const Field* field) {
    append_key(out, std::exchange(separator, ",\n  "), member.key);
    if (takes_a_line_each(member.value, field)) {
      append_lines(out, member.value, field);
    } else if (field != nullptr && field->record != nullptr && field->format >= 2 &&
               member.value.is_record()) {
      append_top_record(out, member.value, *field->record);
    } else {
      append_line(out, member.value, field);
    }
  });
}

std::string json_line(const Value& value, const Field* field) {
  std::string out;
  append_line(out, value, field);
  return out;
}

std::string json_document(const Value& value, const Record* record) {
  std::string out = "{";
  append_document_members(out, value, record);
  out += "\n}\n";
  return out;
}

std::string json_pretty(const Value& value) {
  std::string out;
  append_pretty(out, value, 0);
  out += '\n';
  return out;
}

}  // namespace kasuri
