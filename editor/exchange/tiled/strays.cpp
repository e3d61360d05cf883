#include "editor/exchange/tiled/strays.hpp"

#include <fmt/core.h>

#include <set>

#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

/// Each costs a search for the nearest name.
constexpr std::size_t most_strays = 100;

/// Tiled's attributes and JSON keys, and in angle brackets the elements that stay unread.
const std::vector<std::string>& tiled_names() {
  static const std::vector<std::string> names{"animation",
                                              "backgroundcolor",
                                              "capsule",
                                              "chunks",
                                              "class",
                                              "color",
                                              "columns",
                                              "compression",
                                              "compressionlevel",
                                              "data",
                                              "draworder",
                                              "editorsettings",
                                              "ellipse",
                                              "encoding",
                                              "fillmode",
                                              "firstgid",
                                              "gid",
                                              "grid",
                                              "height",
                                              "hexsidelength",
                                              "id",
                                              "image",
                                              "imageheight",
                                              "imagewidth",
                                              "infinite",
                                              "layers",
                                              "locked",
                                              "margin",
                                              "mode",
                                              "name",
                                              "nextlayerid",
                                              "nextobjectid",
                                              "object",
                                              "objectalignment",
                                              "objectgroup",
                                              "objects",
                                              "offsetx",
                                              "offsety",
                                              "opacity",
                                              "orientation",
                                              "parallaxoriginx",
                                              "parallaxoriginy",
                                              "parallaxx",
                                              "parallaxy",
                                              "point",
                                              "polygon",
                                              "polyline",
                                              "probability",
                                              "properties",
                                              "propertytypes",
                                              "renderorder",
                                              "repeatx",
                                              "repeaty",
                                              "rotation",
                                              "source",
                                              "spacing",
                                              "staggeraxis",
                                              "staggerindex",
                                              "startx",
                                              "starty",
                                              "template",
                                              "terrain",
                                              "terrains",
                                              "text",
                                              "tilecount",
                                              "tiledversion",
                                              "tileheight",
                                              "tileoffset",
                                              "tileproperties",
                                              "tilerendersize",
                                              "tiles",
                                              "tileset",
                                              "tilesets",
                                              "tilewidth",
                                              "tintcolor",
                                              "transformations",
                                              "transparentcolor",
                                              "type",
                                              "version",
                                              "visible",
                                              "wangsets",
                                              "width",
                                              "x",
                                              "y",
                                              "<editorsettings>",
                                              "<grid>",
                                              "<terraintypes>",
                                              "<transformations>",
                                              "<wangsets>"};
  return names;
}

class StrayFinder {
 public:
  StrayFinder(const std::string& file, ImportNotes& notes)
      : file_(file), notes_(notes), seen_(tiled_names().begin(), tiled_names().end()) {}

  void visit(const Value& record, bool keeps_class) {
    if (!keeps_class && !record["class"].text().empty()) {
      notes_.add("the class of a map, a tileset or a layer is left out", in_quotes(file_));
    }
    for (const Member& member : record.members()) {
      const std::string_view key = member.key;
      if (!seen_.contains(key)) note(key);

      const bool has_classes = key == "objects" || key == "object" || key == "tiles";
      if (key == "object" || key == "objectgroup") visit(member.value, has_classes);
      if (key != "objects" && key != "tiles" && key != "layers" && key != "tilesets") continue;
      for (const Value& item : member.value.items()) {
        visit(item, has_classes);
      }
    }
  }

 private:
  void note(std::string_view key) {
    static const std::vector<std::string> elements{
        "layer",   "objectgroup", "imagelayer", "group",      "object",    "tile",
        "tileset", "image",       "data",       "properties", "animation", "ellipse",
        "point",   "polygon",     "polyline",   "text",       "tileoffset"};
    if (key.starts_with('#') || seen_.size() > tiled_names().size() + most_strays) return;
    seen_.emplace(key);

    // A name that is like none that we know may be from a later Tiled, and do no harm.
    const bool is_element = key.starts_with('<');
    const std::string_view name = is_element ? key.substr(1, key.size() - 2) : key;
    const std::string meant = suggestion(name, is_element ? elements : tiled_names());
    if (!is_element && meant.empty()) return;
    notes_.add(fmt::format("the {} {} in {} is ignored{}", is_element ? "element" : "name",
                           in_quotes(name), in_quotes(file_), meant));
  }

  const std::string& file_;
  ImportNotes& notes_;
  std::set<std::string, std::less<>> seen_;
};

}  // namespace

void note_strays(const Value& file, const std::string& name, ImportNotes& notes) {
  StrayFinder(name, notes).visit(file, false);
}

}  // namespace kasuri::tiled
