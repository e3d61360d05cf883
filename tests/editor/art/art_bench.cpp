#include "art_bench.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "editor/exchange/art/clips.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/json.hpp"

namespace kasuri::testing {
namespace {

constexpr std::string_view ink_letters = "rgbw";
constexpr std::array inks{red, green, blue, white};

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(describe(result.error()));
  return std::move(*result);
}

}  // namespace

Image drawn(std::string_view rows) {
  Image picture{static_cast<int>(std::min(rows.find('/'), rows.size())), 1, {}};
  for (const char letter : rows) {
    const std::size_t ink = ink_letters.find(letter);
    if (letter == '/') {
      ++picture.height;
    } else {
      picture.pixels.push_back(ink < inks.size() ? inks.at(ink) : sprites::no_color);
    }
  }
  return picture;
}

std::string drawing_of(const Image& picture) {
  std::string rows;
  for (int y = 0; y < picture.height; ++y) {
    if (y > 0) rows += '/';
    for (int x = 0; x < picture.width; ++x) {
      const auto ink =
          static_cast<std::size_t>(std::ranges::find(inks, picture.at(x, y)) - inks.begin());
      const char other = picture.at(x, y).a == 0 ? '.' : '?';
      rows += ink < inks.size() ? ink_letters[ink] : other;
    }
  }
  return rows;
}

Value art_json(const std::string& text) {
  return or_throw(parse_json(text, "test")).value;
}

AsepriteFile aseprite_of(const std::vector<std::string>& drawings) {
  const Image first = drawn(drawings.front());
  AsepriteFile file(first.width, first.height);
  for (const std::string& drawing : drawings) {
    file.frame();
    if (&drawing == &drawings.front()) file.layer();
    file.picture({}, first.width, drawn(drawing).pixels);
  }
  return file;
}

const Value& ArtBench::take(Result<sprites::ArtType> made) {
  art = or_throw(std::move(made));
  or_throw(write_sheet(art, folder.path()));

  const Value types = Value::record({{"art", art.type}});
  const Level level{
      art_json(R"({"format": 2, "rules": 2, "field": {"size": [99, 99]}})").with("types", types),
      {}};
  for (const Problem& problem : validate(level)) {
    if (problem.severity == Severity::error || problem.code == "unknown-key") {
      throw std::runtime_error(describe(problem));
    }
  }
  return art.type;
}

const Value& ArtBench::import(const std::string& name, const sprites::ArtOptions& options) {
  return take(sprites::make_art_type({folder / name, options}, {folder.path(), "."}));
}

const Value& ArtBench::import(const AsepriteFile& file) {
  folder.write("art.aseprite", file.bytes());
  return import("art.aseprite");
}

const Value& ArtBench::update() {
  const std::string source = folder / art.type["sprite"]["source"].text();
  return take(sprites::update_art_type(art.type, {source}, {folder.path(), "."}));
}

const Value& ArtBench::update(const AsepriteFile& file) {
  folder.write("art.aseprite", file.bytes());
  return update();
}

void ArtBench::edit(std::string_view pointer, const std::string& json) {
  art.type = with_at(art.type, Place::from_pointer(pointer).value(), art_json(json));
}

Value ArtBench::at(std::string_view pointer) const {
  const Value* found = find_at(art.type, Place::from_pointer(pointer).value());
  return found == nullptr ? Value() : *found;
}

std::string ArtBench::refusal(const std::string& name, std::string_view bytes) const {
  const auto made = sprites::make_art_type({folder.write(name, bytes)}, {folder.path(), "."});
  return made ? "accepted" : describe(made.error());
}

bool ArtBench::has_note(std::string_view words) const {
  return std::ranges::any_of(art.notes, [&](const Problem& note) {
    return note.message.find(words) != std::string::npos;
  });
}

std::vector<Image> ArtBench::pictures(std::string_view clip) const {
  std::vector<Image> all;
  for (const Value& frame : art.type["clips"][clip]["frames"].items()) {
    const std::string path = frame.has("image") ? frame["image"].text() : art.sheet_path();
    all.push_back(
        sprites::cut(or_throw(decode_image(folder.read(path), path)), sprites::region_of(frame)));
  }
  return all;
}

std::vector<std::string> ArtBench::drawings(std::string_view clip) const {
  std::vector<std::string> all;
  for (const Image& picture : pictures(clip)) {
    all.push_back(drawing_of(picture));
  }
  return all;
}

std::vector<int> ArtBench::ticks(std::string_view clip) const {
  std::vector<int> all;
  for (const Value& frame : art.type["clips"][clip]["frames"].items()) {
    all.push_back(static_cast<int>(frame["ticks"].number()));
  }
  return all;
}

std::string ArtBench::hitboxes(std::string_view clip) const {
  return json_line(
      Value::list(sprites::hitboxes_by_frame(art.type["clips"][clip], art.type["hitboxes"])));
}

}  // namespace kasuri::testing
