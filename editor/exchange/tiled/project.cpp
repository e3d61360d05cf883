#include "editor/exchange/tiled/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

/// The nearest first.
std::vector<std::string> folders_around(const std::string& path) {
  std::vector<std::string> folders{folder_of(absolute_path(path))};
  for (;;) {
    std::string above = folder_of(folders.back());
    if (above.size() >= folders.back().size() || above == ".") return folders;
    folders.push_back(std::move(above));
  }
}

class TypeFinder {
 public:
  TypeFinder(const std::string& map_path, MapFiles& files, ImportNotes& notes)
      : map_path_(map_path), folders_(folders_around(map_path)), files_(files), notes_(notes) {}

  std::vector<Element> find() {
    const Element project = nearest_project();
    project.skip({"folders", "extensionsPath", "automappingRulesFile", "commands",
                  "compatibilityVersion", "properties"});

    // Tiled lets the object types that a project names take the place of its own classes.
    const std::string& named = project["objectTypesFile"].text();
    if (!named.empty()) add_file(join_path(project.folder(), normal_path(named)));
    add(project["propertyTypes"]);

    add_nearest({"propertytypes.json"});
    if (named.empty()) add_nearest({"objecttypes.xml", "objecttypes.json"});
    return std::move(types_);
  }

 private:
  Element open(const std::string& path) {
    const Result<Element> file = files_.open(path, "project");
    if (file) return *file;

    const Problem& error = file.error();
    notes_.add(
        "class defaults are left out, since their file cannot be used: " + error.message,
        in_quotes(name_of(path)) + (error.line > 0 ? fmt::format(", line {}", error.line) : ""));
    return {};
  }

  bool lists_the_map(const Element& project) const {
    return std::ranges::any_of(project.peek()["folders"].items(), [&](const Value& folder) {
      const std::string path =
          absolute_path(join_path(project.folder(), normal_path(folder.text())));
      return std::ranges::count(folders_, path) > 0;
    });
  }

  /// Of several in one folder: one that lists the map's folder, and then one with the map's name.
  Element nearest_project() {
    struct Candidate {
      std::string name;
      Element project;
      int rank = 0;
    };

    for (const std::string& folder : folders_) {
      std::vector<Candidate> found;
      for (const std::string& name : names_in(folder)) {
        if (extension_of(name) != ".tiled-project" || name.starts_with('.')) continue;

        const Element project = open(join_path(folder, name));
        const int rank =
            (lists_the_map(project) ? 2 : 0) + (stem_of(name) == stem_of(map_path_) ? 1 : 0);
        found.push_back({name, project, project.peek().is_null() ? -1 : rank});
      }
      if (found.empty()) continue;

      std::ranges::stable_sort(found, std::greater(), &Candidate::rank);
      for (std::size_t i = 1; i < found.size(); ++i) {
        if (found[i].project.whole().is_null() || found[i].rank < found[0].rank) continue;
        notes_.add(fmt::format("class defaults come from {}, and another project is passed over",
                               in_quotes(found[0].name)),
                   in_quotes(found[i].name));
      }
      return found[0].project;
    }
    return {};
  }

  void add_nearest(std::initializer_list<std::string_view> names) {
    for (const std::string& folder : folders_) {
      bool found = false;
      for (const std::string_view name : names) {
        if (!file_exists(join_path(folder, name))) continue;
        add_file(join_path(folder, name));
        found = true;
      }
      if (found) return;
    }
  }

  void add_file(const std::string& path) {
    const Element file = open(path);
    add(file.peek().is_list() ? file : file["objecttypes"]);
  }

  void add(const Element& list) {
    const std::vector<Element> more = list.items();
    types_.insert(types_.end(), more.begin(), more.end());
  }

  const std::string& map_path_;
  std::vector<std::string> folders_;
  MapFiles& files_;
  ImportNotes& notes_;
  std::vector<Element> types_;
};

}  // namespace

std::vector<Element> custom_types_for(const std::string& map_path, MapFiles& files,
                                      ImportNotes& notes) {
  return TypeFinder(map_path, files, notes).find();
}

}  // namespace kasuri::tiled
