#include "shared/format/json_read.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "shared/format/json_size.hpp"
#include "shared/format/json_text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/object_keys.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Builds Values from nlohmann's SAX events. The items and members of all open containers wait on
/// two shared stacks, so that each container is allocated once, at its final size.
class Builder {
 public:
  explicit Builder(ObjectList::Chunk* objects) : objects_(objects) {
    if (objects_ != nullptr) objects_->clear();
  }

  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_unsigned(std::uint64_t number) { return add(Value::whole(number)); }
  bool string(std::string& text) { return add(std::string_view(text)); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool number_integer(std::int64_t number) {
    if (number > -1'000'000'000'000'000) return add(static_cast<double>(number));
    return add(Value::digits(std::to_string(number)));
  }

  bool number_float(double number, const std::string& text) {
    const bool is_whole = text.size() > 18 && text.find_first_not_of("-0123456789") == text.npos;
    return add(is_whole ? Value::digits(text) : Value(number));
  }

  bool key(std::string& key) {
    if (open_.size() == 1 && objects_ != nullptr && key == "objects") objects_->clear();
    members_.push_back({key, {}});
    return true;
  }

  bool start_object(std::size_t /*size*/) { return begin(true); }
  bool start_array(std::size_t /*size*/) { return begin(false); }

  bool end_array() {
    const auto first = items_.begin() + static_cast<std::ptrdiff_t>(open_.back().first);
    std::vector<Value> items(std::make_move_iterator(first), std::make_move_iterator(items_.end()));
    items_.erase(first, items_.end());
    open_.pop_back();
    return add(Value::list(std::move(items)));
  }

  bool end_object() {
    drop_duplicate_keys();
    const std::size_t start = open_.back().first;
    const auto first = members_.begin() + static_cast<std::ptrdiff_t>(start);
    open_.pop_back();

    if (is_in_objects()) {
      Object object = take_object({members_.data() + start, members_.size() - start});
      objects_->push_back(std::make_shared<const Object>(std::move(object)));
      members_.erase(first, members_.end());
      ++open_.back().count;
      return true;
    }

    std::vector<Member> members(std::make_move_iterator(first),
                                std::make_move_iterator(members_.end()));
    members_.erase(first, members_.end());
    return add(Value::record(std::move(members)));
  }

  bool parse_error(std::size_t read, const std::string& /*token*/, const std::exception& error) {
    failed_after = read;
    failure = error.what();
    return false;
  }

  /// Where the parser stands.
  Place place() const {
    Place place;
    for (std::size_t depth = 0; depth < open_.size(); ++depth) {
      if (!open_[depth].is_record) {
        place = std::move(place) / open_[depth].count;
        continue;
      }
      const std::size_t end = depth + 1 < open_.size() ? open_[depth + 1].members : members_.size();
      if (end > open_[depth].first) place = std::move(place) / members_[end - 1].key;
    }
    return place;
  }

  Value root;
  std::vector<Problem> duplicates;
  std::size_t failed_after = 0;
  std::string failure;
  bool too_deep = false;

 private:
  struct Container {
    bool is_record = false;
    std::size_t first = 0;    ///< Its first entry, on its own stack.
    std::size_t members = 0;  ///< How many members were waiting when it opened.
    std::size_t count = 0;    ///< Of a list's items so far.
  };

  bool begin(bool is_record) {
    // A replay holds a level, which may itself be as deep as the limit.
    too_deep = open_.size() >= limits::nesting &&
               (open_.size() > limits::nesting || place().steps.front().key != "level");
    open_.push_back({is_record, is_record ? members_.size() : items_.size(), members_.size()});
    return !too_deep;
  }

  bool add(Value value) {
    if (open_.empty()) {
      root = std::move(value);
    } else if (open_.back().is_record) {
      members_.back().value = std::move(value);
    } else {
      items_.push_back(std::move(value));
      ++open_.back().count;
    }
    return true;
  }

  bool is_in_objects() const {
    return objects_ != nullptr && open_.size() == 2 && open_[0].is_record && !open_[1].is_record &&
           members_[open_[1].members - 1].key == "objects";
  }

  bool may_have_duplicates(std::size_t first) const {
    if (members_.size() - first > 16) return true;
    for (std::size_t i = first; i < members_.size(); ++i) {
      for (std::size_t j = first; j < i; ++j) {
        if (members_[i].key == members_[j].key) return true;
      }
    }
    return false;
  }

  void drop_duplicate_keys() {
    const std::size_t first = open_.back().first;
    if (!may_have_duplicates(first)) return;

    const Place here = place().parent();
    std::unordered_map<std::string, std::size_t> seen;
    std::size_t kept = first;
    for (std::size_t i = first; i < members_.size(); ++i) {
      const auto [earlier, is_new] = seen.emplace(members_[i].key, kept);
      if (is_new) {
        std::swap(members_[kept++], members_[i]);
        continue;
      }

      members_[earlier->second].value = members_[i].value;
      if (duplicates.size() == 1000) continue;
      duplicates.push_back({fmt::format("duplicate key {}{}", in_quotes(members_[i].key),
                                        here.empty() ? "" : " in " + here.text()),
                            "duplicate-key", Severity::error, here / members_[i].key});
    }
    members_.resize(kept);
  }

  ObjectList::Chunk* objects_;
  std::vector<Container> open_;
  std::vector<Value> items_;
  std::vector<Member> members_;
};

bool parse_into(Builder& builder, const std::string& text) {
  return nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder);
}

}  // namespace

Result<JsonFile> parse_json(std::string bytes, const std::string& file,
                            ObjectList::Chunk* objects) {
  auto text = decoded_text(std::move(bytes), file);
  if (!text) return tl::unexpected(text.error());
  if (auto size = check_json_size(*text, file); !size) return tl::unexpected(size.error());

  // Most files are plain JSON, and are read once.
  Builder builder(objects);
  Blanked blanked;
  bool parsed = parse_into(builder, *text);
  if (!parsed && !builder.too_deep) blanked = blank_extras(*text);
  if (blanked.comments || blanked.commas || blanked.first_seam) {
    builder = Builder(objects);
    parsed = parse_into(builder, *text);
  }

  if (builder.too_deep) {
    const Place top{{builder.place().steps.front()}};
    return failure("limit", file,
                   fmt::format("{} is nested too deeply: the limit is {} levels", top.text(),
                               limits::nesting));
  }
  if (!parsed) {
    Problem problem = syntax_problem(*text, builder.failed_after, builder.failure, builder.place());
    problem.file = file;
    return tl::unexpected(std::move(problem));
  }

  JsonFile json{std::move(builder.root),
                {file, std::make_shared<const std::string>(std::move(*text)), blanked.comments},
                std::move(builder.duplicates)};
  if (blanked.first_seam) {
    const TextPosition seam = position_of(*json.source.text, *blanked.first_seam);
    json.problems.push_back(
        {"a comma is missing before this object, as after a merge; saving adds it",
         "missing-comma",
         Severity::warning,
         {},
         {},
         file,
         seam.line,
         seam.column});
  }
  locate(json.problems, json.source);
  return json;
}

Result<JsonFile> parse_json(std::string bytes, const std::string& file) {
  return parse_json(std::move(bytes), file, nullptr);
}

DocumentKind kind_of(const Value& document) {
  const std::string& kind = document["kind"].text();
  if (kind == "replay") return DocumentKind::replay;
  if (kind == "pack") return DocumentKind::pack;
  if (kind == "runs" && !document.has("field")) return DocumentKind::runs;
  if (kind == "library" && !document.has("field")) return DocumentKind::library;
  // An export for another engine has `types` and `collisions`, as a level does.
  if (kind == "hitboxes" && !document.has("field")) return DocumentKind::unknown;
  if (document.has("tiledversion") || (document.has("layers") && document.has("tilewidth"))) {
    return DocumentKind::tiled;
  }
  for (const char* key : {"field", "types", "collisions", "objects"}) {
    if (document.has(key)) return DocumentKind::level;
  }
  if (!kind.empty()) return DocumentKind::unknown;
  if (document.has("format") && document["levels"].is_list()) return DocumentKind::pack;
  return document.has("format") && document.has("rules") ? DocumentKind::level
                                                         : DocumentKind::unknown;
}

}  // namespace kasuri
