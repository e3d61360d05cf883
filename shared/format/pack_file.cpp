#include "shared/format/pack_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/format/document_kind.hpp"
#include "shared/format/face.hpp"
#include "shared/format/field_check.hpp"
#include "shared/format/files.hpp"
#include "shared/level/field_builder.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

const Record& first_pack_record() {
  using table::field;
  using table::loose_field;
  static const Record record{
      "pack",
      {
          loose_field<int>("format", "The version of the file's syntax.")
              .range(1, pack_format)
              .required(),
          loose_field<std::string>("kind", "Always \"pack\"."),
          field<&Pack::title>("title", "Shown on the title screen."),
          field<&Pack::author>("author", "Who made it."),
          loose_field<Value>("meta", "Your own data."),
          field<&Pack::lives>("lives", "How many the player starts with.").range(1, 1e6),
          field<&Pack::levels>("levels", "In order of play.")
              .file(FileKind::level)
              .range(0, most_pack_levels)
              .required(),
      }};
  return record;
}

/// What the table of fields cannot say of cards, the menu and the HUD.
void check_face(const Pack& pack, std::vector<Problem>& problems) {
  const auto warn = [&](const Place& place, const char* code, const std::string& what) {
    problems.push_back({place.text() + " " + what, code, Severity::warning, place});
  };

  Face face;
  table::read_record(pack.rest, face_record(), &face);
  for (std::size_t i = 0; i < face.cards.size(); ++i) {
    const StoryCard& card = face.cards[i];
    const Place place = Place() / "cards" / i;
    const auto is_its_level = [&](const std::string& level) {
      return normal_path(level) == normal_path(card.level);
    };
    if (pack.rest["cards"].item(i)["when"].text() != name_of(card.when)) continue;

    if (card.when != CardWhen::before_level) {
      if (!card.level.empty()) warn(place / "level", "no-effect", "is only for \"before_level\"");
    } else if (card.level.empty()) {
      warn(place, "unused-card", "never shows: it needs \"level\", to say which it comes before");
    } else if (std::none_of(pack.levels.begin(), pack.levels.end(), is_its_level)) {
      warn(place / "level", "unused-card",
           fmt::format("is {}, but the pack has no such level{}", in_quotes(card.level),
                       suggestion(card.level, pack.levels)));
    }

    if (is_story(card.when)) continue;
    if (card.ticks) warn(place / "ticks", "no-effect", "has no effect on a screen with a menu");
    if (&face.card_for(card.when) != &card) {
      warn(place, "unused-card", "never shows: an earlier card is for that screen");
    }
  }

  for (std::size_t i = 0; i < face.menu.size(); ++i) {
    const MenuSetting& setting = face.menu[i];
    if (setting.start && !setting.choices.empty() &&
        setting.choices[setting.first_choice()].value != *setting.start) {
      warn(Place() / "menu" / i / "start", "no-effect",
           fmt::format("is {}, but no choice has that value", number_text(*setting.start)));
    }
  }

  for (std::size_t i = 0; i < face.hud.items.size(); ++i) {
    const HudItem& item = face.hud.items[i];
    const char* lacks = item.show == HudShow::counter && item.counter.empty() ? "counter"
                        : item.show == HudShow::image && item.image.empty()   ? "image"
                        : item.show == HudShow::text && item.label.empty()    ? "label"
                                                                              : nullptr;
    if (lacks == nullptr) continue;
    warn(Place() / "hud" / "items" / i, "no-effect", "shows nothing: it needs " + in_quotes(lacks));
  }
}

}  // namespace

const Record& pack_record(int format) {
  static const Record newest = [] {
    Record record = first_pack_record();
    record.fields.insert(record.fields.begin(), *level_record().find("$schema"));
    record.fields.front().format = 2;
    record.fields.front().assign = nullptr;
    for (const Field& field : face_record().fields) {
      // face_of() reads these.
      record.fields.emplace_back(field).assign = nullptr;
    }
    return record;
  }();
  return format < 2 ? first_pack_record() : newest;
}

const std::vector<std::string>& PackFile::levels_to_read() const {
  static const std::vector<std::string> none;
  return pack.levels.size() > most_pack_levels ? none : pack.levels;
}

Result<PackFile> parse_pack(std::string bytes, const std::string& file) {
  auto json = parse_json(std::move(bytes), file);
  if (!json) return tl::unexpected(json.error());
  if (auto kind = require_kind(json->value, DocumentKind::pack, json->source); !kind) {
    return tl::unexpected(kind.error());
  }

  PackFile loaded{to_pack(json->value), json->source, json->problems};
  for (Problem& problem : pack_problems(json->value)) {
    loaded.problems.push_back(std::move(problem));
  }
  locate(loaded.problems, loaded.source);
  return loaded;
}

Result<PackFile> load_pack(const std::string& path) {
  auto bytes = read_file(path);
  if (!bytes) return tl::unexpected(bytes.error());
  return parse_pack(std::move(*bytes), path);
}

std::string write_pack(const Pack& pack) {
  return json_document(to_value(pack), &pack_record(pack.format));
}

Value to_value(const Pack& pack) {
  Value document = pack.rest.with("format", pack.format).with("kind", "pack");
  if (!pack.title.empty()) document = document.with("title", pack.title);
  if (!pack.author.empty()) document = document.with("author", pack.author);
  if (pack.lives) document = document.with("lives", *pack.lives);

  const std::vector<Value> levels(pack.levels.begin(), pack.levels.end());
  return document.with("levels", Value::list(levels));
}

Pack to_pack(const Value& document) {
  // Where the format is mistyped, the keys tell, so that mending it loses no face.
  const std::vector<Field>& newer = face_record().fields;
  const bool has_face = std::any_of(newer.begin(), newer.end(),
                                    [&](const Field& field) { return document.has(field.key); });
  Pack pack{.format = document["format"].number(has_face ? 2 : 1) >= 2 ? 2 : 1};
  table::read_record(document, first_pack_record(), &pack);

  // The table stops at its limit, but a pack that is too long must not lose levels when it is
  // saved.
  pack.levels.clear();
  for (const Value& path : document["levels"].items()) {
    pack.levels.push_back(forward_slashed(path.text()));
  }

  Value rest = document;
  for (const char* key : {"format", "kind", "title", "author", "lives", "levels"}) {
    rest = rest.without(key);
  }
  if (!rest.members().empty()) pack.rest = rest;
  return pack;
}

std::vector<Problem> pack_problems(const Value& document) {
  const Pack pack = to_pack(document);
  FieldCheck check({}, {});
  check.check_record(document, pack_record(pack.format));
  std::vector<Problem> problems = check.finish();

  // Only the levels know which counters there are.
  std::erase_if(problems, [](const Problem& problem) { return problem.code == "unknown-counter"; });
  for (Problem& problem : problems) {
    if (problem.code != "unknown-key" || problem.place.steps.size() != 1) continue;
    if (const Field* newer = pack_record(pack_format).find(problem.place.steps[0].key)) {
      problem.message = fmt::format("unknown key {}: it needs format {}, and has no effect here",
                                    in_quotes(newer->key), newer->format);
    }
  }

  if (document["levels"].is_list() && pack.levels.empty()) {
    problems.push_back({"levels is empty, but a pack needs at least one level", "empty",
                        Severity::error, Place() / "levels"});
  }
  if (pack.format >= 2) check_face(pack, problems);
  return problems;
}

Face face_of(const Pack& pack) {
  Face face;
  if (pack.format < 2) return face;

  table::read_record(pack.rest, face_record(), &face);
  face.hud.is_bare = pack.rest["hud"]["items"] == Value::list();
  std::erase_if(face.menu, [](const MenuSetting& setting) { return setting.choices.empty(); });
  for_each_reference(pack.rest, face_record(), FieldKind::file, [&](const Reference& use) {
    if (use.field.file != FileKind::level) face.assets.emplace(use.name, Asset{use.field.file});
  });
  return face;
}

void for_each_reference(const Pack& pack, FieldKind kind,
                        const std::function<void(const Reference&)>& visit) {
  for_each_reference(to_value(pack), pack_record(pack.format), kind, visit);
}

Pack with_paths(const Pack& pack, const std::function<std::string(const std::string&)>& rename) {
  Pack renamed = pack;
  for_each_reference(pack, FieldKind::file, [&](const Reference& use) {
    if (use.place.steps[0].key == "levels") {
      renamed.levels[*use.place.steps[1].index] = rename(use.name);
    } else {
      renamed.rest = with_at(renamed.rest, use.place, rename(use.name));
    }
  });
  return renamed;
}

Result<DocumentKind> kind_of_file(const std::string& path) {
  auto bytes = read_file(path);
  if (!bytes) return tl::unexpected(bytes.error());

  // Packs and replays say what they are. This spares a large level from being parsed twice.
  const bool large = bytes->size() > (1U << 20U);
  const bool plain = !bytes->empty() && bytes->front() == '{';
  if (large && plain && bytes->find("\"kind\"") == std::string::npos &&
      bytes->find("\"collisions\"") != std::string::npos &&
      bytes->find("\"tiledversion\"") == std::string::npos) {
    return DocumentKind::level;
  }

  const auto json = parse_json(std::move(*bytes), path);
  if (!json) return tl::unexpected(json.error());
  return kind_of(json->value);
}

}  // namespace kasuri
