#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/fields.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// The text that a document was read from, kept to give problems their lines and columns.
struct Source {
  std::string file;
  std::shared_ptr<const std::string> text;  ///< UTF-8, with comments blanked out.
  bool had_comments = false;                ///< Saving would drop them.
};

struct JsonFile {
  Value value;
  Source source;
  std::vector<Problem> problems;  ///< Duplicate keys. The last of each is kept.
};

/// Reads JSON as people save it: with a byte order mark, as UTF-16, with comments and with trailing
/// commas. `file` is for messages.
Result<JsonFile> parse_json(std::string bytes, const std::string& file);

/// Gives each problem without a file its file, line and column, and sorts them by line.
void locate(std::vector<Problem>& problems, const Source& source);

/// One problem, located, as a failure.
inline tl::unexpected<Problem> refusal(Problem problem, const Source& source) {
  std::vector<Problem> problems{std::move(problem)};
  locate(problems, source);
  return tl::unexpected(std::move(problems.front()));
}

/// On one line. With a field, keys come in the table's order, and unknown ones last.
std::string json_line(const Value& value, const Field* field = nullptr);

/// A record with one member a line, and one item a line in lists and maps of records. It ends with
/// a line break.
std::string json_document(const Value& value, const Record* record = nullptr);

/// Indented throughout, but for lists of plain values. It ends with a line break.
std::string json_pretty(const Value& value);

enum class DocumentKind { level, library, pack, replay, runs, tiled, unknown };

/// By its contents, whatever the file is called.
DocumentKind kind_of(const Value& document);

}  // namespace kasuri
