#include "editor/exchange/godot/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include <span>
#include "editor/exchange/godot/type_scene.hpp"
#include "editor/exchange/hitboxes/document.hpp"
#include "editor/exchange/import/names.hpp"
#include "runtime/resources/resources.hpp"
#include "runtime/scene/art.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/rasterise.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/text/text.hpp"

namespace kasuri::godot {
namespace {

constexpr const char* index_name = "hitboxes.json";
constexpr std::size_t most_layers = 32;

/// Built-in art stays sharp when a game is shown at twice its size.
constexpr double art_texels_per_pixel = 2;
constexpr double longest_art_side = 1024;

std::string fingerprint(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

class FolderWriter {
 public:
  FolderWriter(const Stage& stage, std::vector<Problem>& warnings)
      : stage_(stage), warnings_(warnings), pictures_(game_fonts()) {}

  Task<Result<std::vector<OutputFile>>> write() {
    Task<Result<Value>> making = hitbox_document(stage_, picture_paths());
    while (!making.step()) {
      co_yield making.progress();
    }
    const Result<Value> document = making.finish();
    if (!document) co_return tl::unexpected(document.error());

    const Value layers = give_layers((*document)["collisions"]);
    const std::span<const Member> entries = (*document)["types"].members();
    std::vector<Member> types;
    for (const Member& type : entries) {
      const std::string stem = names_.take(plain_name(type.key, "type"));
      const Result<Value> listed = add_scenes(type.key, type.value, "", stem);
      if (!listed) co_return tl::unexpected(listed.error());
      types.push_back({type.key, *listed});
      co_yield {types.size(), entries.size()};
    }
    add_index(document->with("types", Value::record(std::move(types))).with("layers", layers));
    co_return std::move(files_);
  }

 private:
  PicturePaths picture_paths() {
    return {[this](const std::string& name) { return add_image(name); },
            [this](const Parts& parts) { return add_art(parts); }};
  }

  /// It lists every other file with its fingerprint, for check_folder().
  void add_index(const Value& document) {
    std::vector<Member> written;
    written.reserve(files_.size());
    for (const OutputFile& file : files_) {
      written.push_back({file.path, fingerprint(hash_text(file.bytes))});
    }
    files_.push_back(
        {index_name, hitbox_json(document.with("files", Value::record(std::move(written))))});
  }

  void warn(std::string code, std::string message) {
    warnings_.push_back(
        {.message = std::move(message), .code = std::move(code), .severity = Severity::warning});
  }

  /// Pictures that are the same share a file.
  std::string add_png(std::string_view name, std::string bytes) {
    const auto [known, is_new] = pngs_.try_emplace(hash_text(bytes));
    if (is_new) {
      known->second = names_.take("pictures/" + plain_name(name, "picture"), ".png");
      files_.push_back({known->second, std::move(bytes)});
    }
    return known->second;
  }

  std::optional<std::string> add_image(const std::string& name) {
    // The check has warned of a file that cannot be read or decoded.
    const auto& bytes = stage_.assets.at(name).bytes;
    if (!bytes) return std::nullopt;

    const Result<Image> image = decode_image(*bytes, name);
    if (!image) return std::nullopt;
    return add_png(stem_of(name), bytes->starts_with("\x89PNG") ? *bytes : encode_png(*image));
  }

  std::optional<ArtImage> add_art(Parts parts) {
    const Art art = art_of(parts);
    if (art == Art::none && parts.label.empty()) return std::nullopt;

    // The scene flips and turns the picture.
    parts.flip = Flip::none;
    parts.rotation = 0;
    parts.front.reset();

    const Vec2 size = picture_size(parts) * traits_of(art).margin;
    const double zoom =
        std::min(art_texels_per_pixel, longest_art_side / std::max({size.x, size.y, 1.0}));
    const Vec2 texels{std::max(std::ceil(size.x * zoom), 1.0),
                      std::max(std::ceil(size.y * zoom), 1.0)};
    DrawList list;
    list.begin(texels, {.zoom = zoom});
    draw_object(list, pictures_, stage_.assets, parts,
                {.at = texels / (2 * zoom), .frame = FrameId{}});
    const std::string path = add_png(choice_name(art), encode_png(rasterise(list, pictures_)));
    pictures_.trim();
    return ArtImage{path, texels, texels / zoom};
  }

  /// To categories, in the order in which the table names them. Gives each one's number in Godot.
  Value give_layers(const Value& rows) {
    std::vector<Member> numbers;
    const auto layers_of = [&](const Value& category) -> Layers& {
      const auto [known, is_new] = layers_.try_emplace(category.text());
      if (is_new && numbers.size() < most_layers) {
        known->second.layer = std::uint32_t{1} << numbers.size();
        numbers.push_back({category.text(), static_cast<int>(numbers.size()) + 1});
      } else if (is_new) {
        warn("too-many-layers",
             fmt::format("Godot has {} layers, and none is left for {}, so nothing will find it",
                         most_layers, in_quotes(category.text())));
      }
      return known->second;
    };
    for (const Value& row : rows.items()) {
      Layers& who = layers_of(row["who"]);
      for (const Value& category : row["hits"].items()) {
        who.mask |= layers_of(category).layer;
      }
    }
    return Value::record(std::move(numbers));
  }

  /// Gives the entry with the `scene` of itself and of each phase and variant.
  Result<Value> add_scenes(const std::string& name, Value entry, const std::string& folder,
                           const std::string& stem) {
    Result<std::string> scene = type_scene(name, entry, layers_, folder.empty() ? "" : "../");
    if (!scene) return tl::unexpected(scene.error());
    const std::string path = folder + stem + ".tscn";
    files_.push_back({path, std::move(*scene)});

    // A plain name has no dot, so these cannot meet another type's.
    for (const auto& [key, noun] : {std::pair("phases", "phase"), {"variants", "variant"}}) {
      std::vector<Value> listed;
      for (const Value& form : entry[key].items()) {
        const Result<Value> one = add_scenes(
            name, form, "variants/", fmt::format("{}.{}-{}", stem, noun, listed.size() + 1));
        if (!one) return tl::unexpected(one.error());
        listed.push_back(*one);
      }
      if (!listed.empty()) entry = entry.with(key, Value::list(std::move(listed)));
    }
    return entry.with("scene", path);
  }

  const Stage& stage_;
  std::vector<Problem>& warnings_;
  Pictures pictures_;
  UniqueNames names_;
  LayerTable layers_;
  std::map<std::uint64_t, std::string> pngs_;  ///< Their paths, by their hashes.
  std::vector<OutputFile> files_;
};

}  // namespace

Task<Result<std::vector<OutputFile>>> folder_files(const Stage& stage,
                                                   std::vector<Problem>& warnings) {
  FolderWriter writer(stage, warnings);
  Task<Result<std::vector<OutputFile>>> writing = writer.write();
  while (!writing.step()) {
    co_yield writing.progress();
  }
  co_return writing.finish();
}

Result<void> check_folder(const std::string& folder, const std::vector<OutputFile>& files) {
  const std::string index_path = join_path(folder, index_name);
  const auto index = read_file(index_path).and_then([&](std::string bytes) {
    return parse_json(std::move(bytes), index_path);
  });
  const bool has_index = index && index->value["kind"].text() == "hitboxes";
  const Value earlier = has_index ? index->value["files"] : Value();

  for (const OutputFile& file : files) {
    const std::string path = join_path(folder, file.path);
    if (!file_exists(path) || (has_index && file.path == index_name)) continue;

    const std::optional<std::uint64_t> hash = hash_of_file(path);
    if (hash &&
        (*hash == hash_text(file.bytes) || fingerprint(*hash) == earlier[file.path].text())) {
      continue;
    }
    return failure("in-the-way", path,
                   earlier.has(file.path)
                       ? "this file was changed after it was exported; move it or delete it, and "
                         "make your changes in a scene that inherits from it"
                       : "this file is in the way, and no export wrote it; move it, or choose "
                         "another folder");
  }
  return {};
}

}  // namespace kasuri::godot
