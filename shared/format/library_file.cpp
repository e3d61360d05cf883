#include "shared/format/library_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "shared/format/assets.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/field_check.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Reads libraries depth first, each once.
class LibraryGathering {
 public:
  LibraryGathering(const std::string& folder, const LibraryReader& read)
      : folder_(folder), read_(read) {}

  SplitLevel split;
  std::vector<Source> sources;

  /// Gives the libraries that a root uses, at any depth. Its paths start from the level's folder.
  /// `user` is its file, or null for the level.
  std::set<std::size_t> gather(const Value& root, const Source* user) {
    std::set<std::size_t> all;
    const auto uses = root["uses"].items();
    for (std::size_t i = 0; i < std::min(uses.size(), most_libraries); ++i) {
      const std::string& name = uses[i].text();
      const auto report = [&](Severity severity, const char* code, const std::string& why) {
        std::vector<Problem> one{{fmt::format("uses[{}] is {}, but {}", i, in_quotes(name), why),
                                  code, severity, Place() / "uses" / i}};
        if (user != nullptr) locate(one, *user);
        split.problems.push_back(std::move(one.front()));
      };
      const std::optional<std::size_t> used = name.empty() ? std::nullopt : add(name, report);
      if (!used) continue;

      for (const std::size_t earlier : all) {
        const std::string clash = clash_between(earlier, *used, root);
        if (!clash.empty()) report(Severity::warning, "library-clash", clash);
      }
      all.insert(*used);
      all.insert(below_[*used].begin(), below_[*used].end());
    }
    return all;
  }

 private:
  template <class Report>
  std::optional<std::size_t> add(const std::string& name, const Report& report) {
    const std::string path = join_path(folder_, name);
    const auto [known, is_new] = indices_.try_emplace(file_identity(path));
    if (!is_new && !known->second) {
      report(Severity::error, "library-cycle", "a library cannot use itself, even through another");
    }
    if (!is_new) return known->second;
    if (indices_.size() > most_libraries) {
      report(Severity::error, "limit", fmt::format("the limit is {} libraries", most_libraries));
      indices_.erase(known);
      return std::nullopt;
    }

    const Result<LibraryFile> file = read_(path);
    Value root;
    std::set<std::size_t> below;
    if (file) {
      root = library_moved(file->library, folder_of(path), folder_).root;
      split.problems.insert(split.problems.end(), file->problems.begin(), file->problems.end());
      below = gather(root, &file->source);
    } else if (file_exists(path)) {
      split.problems.push_back(file.error());
    } else {
      report(Severity::error, "missing-file", "the file is missing" + suggested_file(path));
    }

    known->second = split.libraries.size();
    split.libraries.push_back({name, root});
    sources.push_back(file ? file->source : Source{path});
    below_.push_back(std::move(below));
    return known->second;
  }

  /// Of two libraries that do not build on each other, unless their user settles it.
  std::string clash_between(std::size_t earlier, std::size_t later, const Value& user) const {
    if (earlier >= later || below_[later].count(earlier) > 0) return {};

    for (const char* key : {"types", "counters"}) {
      std::map<std::string_view, const Value*> theirs;
      for (const Member& member : split.libraries[earlier].root[key].members()) {
        theirs.emplace(member.key, &member.value);
      }
      for (const Member& member : split.libraries[later].root[key].members()) {
        const auto other = theirs.find(member.key);
        if (other == theirs.end()) continue;

        const Field* field = field_at(Place() / key / member.key);
        if (json_line(*other->second, field) == json_line(member.value, field) ||
            user[key].has(member.key)) {
          continue;
        }
        return fmt::format("its {} takes the place of a different one in {}",
                           (Place() / key / member.key).text(),
                           in_quotes(split.libraries[earlier].path));
      }
    }
    return {};
  }

  const std::string& folder_;
  const LibraryReader& read_;

  /// By file_identity(). Empty while a library's own `uses` are being read.
  std::map<std::string, std::optional<std::size_t>> indices_;
  std::vector<std::set<std::size_t>> below_;  ///< What gather() gave for each.
};

}  // namespace

Result<LibraryFile> parse_library(std::string bytes, const std::string& file) {
  auto json = parse_json(std::move(bytes), file);
  if (!json) return tl::unexpected(json.error());
  if (auto kind = require_kind(json->value, DocumentKind::library, json->source); !kind) {
    return tl::unexpected(kind.error());
  }

  Value top = json->value;
  for (const std::string_view key : shared_keys) {
    if (is_shared_list(key) ? top[key].is_list() : top[key].is_record()) top = top.without(key);
  }
  FieldCheck check({}, {});
  check.check_record(top, library_record());
  for (Problem& problem : check.finish()) {
    json->problems.push_back(std::move(problem));
  }
  locate(json->problems, json->source);
  return LibraryFile{{with_forward_slashes({json->value}).root},
                     std::move(json->source),
                     std::move(json->problems)};
}

Result<LibraryFile> load_library(const std::string& path) {
  return read_file(path).and_then(
      [&](std::string bytes) { return parse_library(std::move(bytes), path); });
}

std::string write_library(const Library& library) {
  return json_document(library.root, &library_record());
}

Library empty_library() {
  return {Value::record({{"format", level_format}, {"kind", "library"}})};
}

Library library_moved(const Library& library, const std::string& from, const std::string& to) {
  return {moved_to_folder({library.root}, from, to).root};
}

LevelFile with_libraries(LevelFile file, const std::string& folder, const LibraryReader& read) {
  LibraryGathering gathering(folder, read);
  gathering.split.own = own_level(file.level);
  if (format_of(file.level) >= 2) gathering.gather(file.level.root, nullptr);

  file.level = joined_level(gathering.split);
  file.libraries = std::move(gathering.sources);
  return file;
}

LevelFile level_around_library(const LibraryFile& file) {
  const std::string& path = file.source.file;
  const Value root = Value::record({{"format", level_format},
                                    {"rules", level_rules},
                                    {"uses", Value::list({name_of(path)})},
                                    {"field", Value::record({{"size", Vec2{480, 640}}})}});

  // The first to be asked for is the library itself, whatever its name means as a path.
  bool is_first = true;
  return with_libraries({{root}, {path}}, folder_of(path), [&](const std::string& asked) {
    return std::exchange(is_first, false) ? Result<LibraryFile>(file) : load_library(asked);
  });
}

}  // namespace kasuri
