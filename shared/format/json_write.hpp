#pragma once

#include "shared/format/json.hpp"

namespace kasuri {

/// The members of a record in canonical order, each after `separator` and then after ", ".
void append_members(std::string& out, const Value& value, const Record* record,
                    const char* separator);

/// As json_document(), without its opening brace and closing line.
void append_document_members(std::string& out, const Value& value, const Record* record);

}  // namespace kasuri
