#include "editor/exchange/json_sheet/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "editor/exchange/numbered/names.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri::sprites {
namespace {

/// One picture of the sheet, and the record that names it.
struct SheetPage {
  const Value* about = nullptr;
  Place place;
};

/// A frame as the sheet holds it.
struct PackedFrame {
  std::string name;
  Place place;
  std::size_t page = 0;
  Area stored;           ///< With its upright size, even if it is `rotated`.
  bool rotated = false;  ///< It lies a quarter turn clockwise.
  Area whole;            ///< The untrimmed size, and where in that the stored part belongs.
  Vec2 pivot{0.5, 0.5};
  std::optional<double> milliseconds;
};

/// Aseprite writes some numbers as strings.
std::optional<double> loose_number(const Value& value) {
  return value.is_number() ? value.number() : parse_decimal(value.text());
}

int whole_pixels(double number) {
  return static_cast<int>(std::lround(std::clamp(number, -1e9, 1e9)));
}

Image turned_back(const Image& stored) {
  Image upright = Image::filled(stored.height, stored.width, no_color);
  for (int y = 0; y < upright.height; ++y) {
    for (int x = 0; x < upright.width; ++x) {
      upright.at(x, y) = stored.at(stored.width - 1 - y, x);
    }
  }
  return upright;
}

class SheetReader {
 public:
  SheetReader(const JsonFile& json, const FileReader& read)
      : json_(json), meta_(json.value["meta"]), read_(read) {}

  Result<Animation> read();

 private:
  Result<void> list_pages();
  Result<void> list_page(const Value& frames, const Place& place, SheetPage page);
  Result<void> list_frame(const Value& record, const std::string& name, const Place& place);
  void note_oddities(const Value& record, const PackedFrame& frame);
  Result<void> lay_out_canvas();
  Result<Image> load_page(const SheetPage& page);
  Result<void> cut_frames();
  Result<void> read_tags();
  Result<void> read_animations();
  Result<void> read_slices();

  /// From a record with the keys that `keys` has a letter for, such as "xywh".
  Result<Area> area_at(const Value& record, const Place& place, std::string_view keys) const;

  tl::unexpected<Problem> wrong(const Place& place, std::string_view what) const {
    return refusal({fmt::format("{} {}", place.text(), what), "bad-art", Severity::error, place},
                   json_.source);
  }

  const JsonFile& json_;
  const Value& meta_;
  const FileReader& read_;
  std::vector<SheetPage> pages_;
  std::vector<PackedFrame> frames_;
  Animation animation_;
};

Result<Area> SheetReader::area_at(const Value& record, const Place& place,
                                  std::string_view keys) const {
  Area area;
  for (const auto& [key, member] : {std::pair{"x", &Area::x}, std::pair{"y", &Area::y},
                                    std::pair{"w", &Area::width}, std::pair{"h", &Area::height}}) {
    if (keys.find(key) == std::string_view::npos) continue;

    const std::optional<double> number = loose_number(record[key]);
    if (!number) return wrong(place, fmt::format("needs a number for \"{}\"", key));
    area.*member = whole_pixels(*number);
  }
  if (area.width < 0 || area.height < 0) return wrong(place, "has a size below 0");
  return area;
}

void SheetReader::note_oddities(const Value& record, const PackedFrame& frame) {
  if (record.has("vertices")) {
    animation_.notes.add("frames that are packed as polygons may show parts of their neighbours");
  }
  if (frames_.empty() || !frame.milliseconds) return;

  const NumberedName name = numbered_name(frame.name);
  const NumberedName before = numbered_name(frames_.back().name);
  if (!name.number || !before.number || *name.number >= *before.number) return;

  if (name.is_of_run(before)) {
    animation_.notes.add("frames play in the file's order, which is not that of their numbers");
  } else if (meta_["layers"].items().size() > 1 && frame.name.find(" (") != std::string::npos) {
    animation_.notes.add("layers that are split are not put together; import the .aseprite file");
  }
}

Result<void> SheetReader::list_frame(const Value& record, const std::string& name,
                                     const Place& place) {
  PackedFrame frame{name, place, pages_.size() - 1};
  const Result<Area> stored = area_at(record["frame"], place / "frame", "xywh");
  if (!stored) return tl::make_unexpected(stored.error());

  const auto optional_area = [&](const char* key, std::string_view keys) -> Result<Area> {
    if (record.has(key)) return area_at(record[key], place / key, keys);
    return Area{0, 0, stored->width, stored->height};
  };
  const Result<Area> trimmed = optional_area("spriteSourceSize", "xywh");
  const Result<Area> whole = optional_area("sourceSize", "wh");
  if (!trimmed || !whole) return tl::make_unexpected((trimmed ? whole : trimmed).error());

  // Aseprite's inner padding is counted in the frame, but not in what was trimmed.
  const int padding = stored->width - trimmed->width;
  const bool padded =
      padding > 0 && padding % 2 == 0 && padding == stored->height - trimmed->height;
  frame.stored = padded ? Area{stored->x + padding / 2, stored->y + padding / 2, trimmed->width,
                               trimmed->height}
                        : *stored;
  frame.whole = {trimmed->x, trimmed->y, whole->width, whole->height};
  frame.rotated = record["rotated"].flag();

  const Value& pivot = record[record.has("pivot") ? "pivot" : "anchor"];
  frame.pivot = {pivot["x"].number(0.5), pivot["y"].number(0.5)};

  if (record.has("duration")) {
    frame.milliseconds = loose_number(record["duration"]);
    if (frame.milliseconds.value_or(-1) < 0 || *frame.milliseconds > 3'600'000) {
      return wrong(place / "duration", "must be a number of milliseconds, up to an hour's");
    }
  }

  note_oddities(record, frame);
  frames_.push_back(std::move(frame));
  return check_extent(1, 1, frames_.size(), json_.source.file);
}

Result<void> SheetReader::list_page(const Value& frames, const Place& place, SheetPage page) {
  if (!frames.is_list() && !frames.is_record()) return wrong(place, "must be a list or an object");
  if (loose_number((*page.about)["scale"]).value_or(1) != 1) {
    animation_.notes.add("the sheet's scale is not applied: the type has the size of its pixels");
  }
  pages_.push_back(std::move(page));

  Result<void> listed;
  for (std::size_t i = 0; listed && i < frames.items().size(); ++i) {
    listed = list_frame(frames.item(i), frames.item(i)["filename"].text(), place / i);
  }
  for (const Member& member : frames.members()) {
    if (listed) listed = list_frame(member.value, member.key, place / member.key);
  }
  return listed;
}

Result<void> SheetReader::list_pages() {
  if (!json_.problems.empty()) animation_.notes.add("of keys that have one name, the last is used");
  if (!meta_["related_multi_packs"].items().empty()) {
    animation_.notes.add("the other sheets of its multipack are not read; import each of them");
  }

  const Value& textures = json_.value["textures"];
  if (!textures.is_list()) {
    return list_page(json_.value["frames"], Place() / "frames", {&meta_, Place() / "meta"});
  }

  Result<void> listed;
  for (std::size_t i = 0; listed && i < textures.items().size(); ++i) {
    const Place place = Place() / "textures" / i;
    listed = list_page(textures.item(i)["frames"], place / "frames", {&textures.item(i), place});
  }
  return listed;
}

/// Frames of different sizes are placed so that their pivots meet.
Result<void> SheetReader::lay_out_canvas() {
  const bool one_size = std::ranges::all_of(frames_, [&](const PackedFrame& frame) {
    return frame.whole.width == frames_[0].whole.width &&
           frame.whole.height == frames_[0].whole.height;
  });
  const auto corner_of = [&](const PackedFrame& frame) {
    const auto side = [](double pivot, int length) {
      return -std::floor(std::clamp(pivot, -1.0, 2.0) * length);
    };
    if (one_size) return Vec2();
    return Vec2{side(frame.pivot.x, frame.whole.width), side(frame.pivot.y, frame.whole.height)};
  };

  std::optional<Rect> canvas;
  for (const PackedFrame& frame : frames_) {
    const Vec2 size{static_cast<double>(frame.whole.width),
                    static_cast<double>(frame.whole.height)};
    const Rect area = Rect{{}, size}.moved(corner_of(frame));
    canvas = canvas ? canvas->united(area) : area;
    if (frame.pivot != Vec2{0.5, 0.5}) {
      animation_.notes.add("pivots are not kept: an object turns about the centre of its canvas");
    }
  }

  const Vec2 size = canvas.value_or(Rect()).size();
  animation_.width = whole_pixels(size.x);
  animation_.height = whole_pixels(size.y);
  if (!one_size) {
    animation_.notes.add(fmt::format("frames differ in size, so they share a canvas of {} x {}",
                                     animation_.width, animation_.height));
  }
  return check_extent(animation_.width, animation_.height, frames_.size(), json_.source.file)
      .map([&] {
        for (PackedFrame& frame : frames_) {
          const Vec2 corner = corner_of(frame) - canvas->min;
          frame.whole.x += whole_pixels(corner.x);
          frame.whole.y += whole_pixels(corner.y);
        }
      });
}

Result<Image> SheetReader::load_page(const SheetPage& page) {
  const std::string& sheet = json_.source.file;
  const std::string named = forward_slashed((*page.about)["image"].text());

  // A sheet may name no picture, or name it by a path on the artist's own machine.
  std::vector<std::string> names{stem_of(sheet) + ".png"};
  if (!named.empty()) names = {named, name_of(named)};

  std::optional<Problem> trouble;
  for (const std::string& name : names) {
    const std::string path = join_path(folder_of(sheet), name);
    const Result<std::string> bytes = read_(path);
    if (bytes) {
      animation_.other_files.push_back(path);
      return decode_image(*bytes, path);
    }
    if (!trouble) trouble = bytes.error();
  }

  const std::string what = fmt::format("{}: {}", in_quotes(names.front()), trouble->message);
  if (named.empty()) return failure("bad-art", sheet, "names no image, so it needs " + what);
  return wrong(page.place / "image", "is " + what);
}

Result<void> SheetReader::cut_frames() {
  Result<Image> page = Image();
  std::optional<std::size_t> loaded;
  std::int64_t pixels = 0;

  for (const PackedFrame& frame : frames_) {
    if (std::exchange(loaded, frame.page) != frame.page) {
      page = load_page(pages_[frame.page]);
      if (!page) return tl::make_unexpected(page.error());
      pixels += std::int64_t{page->width} * page->height;
    }

    Area area = frame.stored;
    if (frame.rotated) std::swap(area.width, area.height);
    if (area.x < 0 || area.y < 0 || area.width > page->width - area.x ||
        area.height > page->height - area.y) {
      return wrong(frame.place / "frame", fmt::format("lies outside the image, which is {} x {}",
                                                      page->width, page->height));
    }

    pixels += std::int64_t{area.width} * area.height;
    if (pixels > limits::art_work) {
      return failure(
          "art-too-large", json_.source.file,
          fmt::format("its images and frames have more than {} pixels, which is the limit",
                      limits::art_work));
    }

    const Image stored = cut(*page, area);
    Image canvas = Image::filled(animation_.width, animation_.height, no_color);
    paste(canvas, frame.rotated ? turned_back(stored) : stored, frame.whole.x, frame.whole.y);

    const double length = frame.milliseconds.value_or(0);
    animation_.frames.push_back({std::move(canvas), length > 0 ? length : usual_milliseconds});
  }
  return {};
}

Result<void> SheetReader::read_tags() {
  constexpr std::array<std::string_view, 4> directions{"forward", "reverse", "pingpong",
                                                       "pingpong_reverse"};
  const Value& tags = meta_["frameTags"];
  for (std::size_t i = 0; i < tags.items().size(); ++i) {
    const Value& record = tags.item(i);
    const std::optional<double> from = loose_number(record["from"]);
    const std::optional<double> to = loose_number(record["to"]);
    if (!from || !to) {
      return wrong(Place() / "meta" / "frameTags" / i, R"(needs numbers for "from" and "to")");
    }

    Tag tag{art_name(record["name"].text())};
    const auto direction = std::ranges::find(directions, record["direction"].text());
    if (direction != directions.end()) {
      tag.direction = static_cast<Direction>(direction - directions.begin());
    } else if (record.has("direction")) {
      animation_.notes.add("a tag of an unknown direction plays forward", in_quotes(tag.name));
    }
    tag.repeat = std::max(whole_pixels(loose_number(record["repeat"]).value_or(0)), 0);
    add_tag(animation_, std::move(tag), whole_pixels(*from), whole_pixels(*to), frames_.size());
  }
  return {};
}

Result<void> SheetReader::read_animations() {
  std::vector<std::string> names;
  std::map<std::string, std::size_t> frame_named;
  for (const PackedFrame& frame : frames_) {
    frame_named.emplace(frame.name, names.size());
    names.push_back(frame.name);
  }

  for (const Member& listed : json_.value["animations"].members()) {
    Tag tag{art_name(listed.key)};
    for (const Value& name : listed.value.items()) {
      if (const auto frame = frame_named.find(name.text()); frame != frame_named.end()) {
        tag.frames.push_back(frame->second);
      } else {
        animation_.notes.add("an animation names a frame that is not in this sheet",
                             in_quotes(tag.name));
      }
    }
    if (!tag.frames.empty()) animation_.tags.push_back(std::move(tag));
  }

  // A packer's frames are in no useful order, but their names are those of the artist's files.
  if (animation_.tags.empty() && !frames_.front().milliseconds) {
    animation_.tags = tags_of_runs(names);
    if (animation_.tags.size() == 1) animation_.tags.front().name.clear();
  }
  return {};
}

Result<void> SheetReader::read_slices() {
  const Value& slices = meta_["slices"];
  for (std::size_t i = 0; i < slices.items().size(); ++i) {
    Slice slice{art_name(slices.item(i)["name"].text())};
    const Value& keys = slices.item(i)["keys"];

    for (std::size_t k = 0; k < keys.items().size(); ++k) {
      const Value& key = keys.item(k);
      const Place place = Place() / "meta" / "slices" / i / "keys" / k / "bounds";
      const Result<Area> area = area_at(key["bounds"], place, "xywh");
      if (!area) return tl::make_unexpected(area.error());

      const int frame = std::max(whole_pixels(loose_number(key["frame"]).value_or(0)), 0);
      slice.keys.push_back({static_cast<std::size_t>(frame), *area});
    }

    if (keys.item(0).has("center")) {
      animation_.notes.add("a slice's 9-patch centre is left out", in_quotes(slice.name));
    }
    if (keys.item(0).has("pivot")) {
      animation_.notes.add("a slice's pivot is left out", in_quotes(slice.name));
    }
    add_slice(animation_, std::move(slice));
  }
  return {};
}

Result<Animation> SheetReader::read() {
  for (const auto step :
       {&SheetReader::list_pages, &SheetReader::lay_out_canvas, &SheetReader::read_tags,
        &SheetReader::read_animations, &SheetReader::read_slices, &SheetReader::cut_frames}) {
    if (const Result<void> done = (this->*step)(); !done) return tl::make_unexpected(done.error());
  }
  return std::move(animation_);
}

}  // namespace

bool is_json_sheet(const Value& document) {
  const Value& frames = document["frames"];
  return frames.is_list() || frames.is_record() || document["textures"].item(0).has("frames");
}

Result<Animation> read_json_sheet(const JsonFile& json, const FileReader& read) {
  return SheetReader(json, read).read();
}

}  // namespace kasuri::sprites
