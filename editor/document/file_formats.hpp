#pragma once

#include <cstddef>
#include <string>

#include "editor/document/selection.hpp"
#include "editor/system/task.hpp"
#include "shared/format/assets.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/level_writer.hpp"
#include "shared/format/library_file.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {

/// All that Edited must know of a kind of value. Another kind needs one of these, and a line at the
/// end of edited.cpp.
template <class T>
struct FileFormat;

template <>
struct FileFormat<Level> {
  static constexpr DocumentKind kind = DocumentKind::level;
  static constexpr const char* extension = ".json";
  static constexpr const char* first_step = "New level";
  static constexpr auto parse = parse_own_level;
  static constexpr auto parsed_value = &LevelFile::level;
  static constexpr auto moved = moved_to_folder;
  static constexpr auto add_named = add_named_files;

  static Task<std::string> write(Level level) {
    LevelWriter writer(level);
    while (!writer.step()) {
      co_yield {};
    }
    co_return writer.finish();
  }

  static std::size_t selectable(const Level& level) { return level.objects.size(); }
  static Selection followed(const Selection& selection, const Level& before, const Level& after) {
    return selection.followed(before.objects, after.objects);
  }
};

template <>
struct FileFormat<Library> {
  static constexpr DocumentKind kind = DocumentKind::library;
  static constexpr const char* extension = library_extension;
  static constexpr const char* first_step = "New library";
  static constexpr auto parse = parse_library;
  static constexpr auto parsed_value = &LibraryFile::library;
  static constexpr auto moved = library_moved;

  static Task<std::string> write(Library library) { co_return write_library(library); }

  static void add_named(FilesRead& files, const Library& library, const std::string& folder) {
    add_named_files(files, {library.root}, folder);
  }

  static std::size_t selectable(const Library& /*library*/) { return 0; }
  static Selection followed(const Selection& selection, const Library& /*before*/,
                            const Library& /*after*/) {
    return selection;
  }
};

template <>
struct FileFormat<Pack> {
  static constexpr DocumentKind kind = DocumentKind::pack;
  static constexpr const char* extension = pack_extension;
  static constexpr const char* first_step = "New pack";
  static constexpr auto parse = parse_pack;
  static constexpr auto parsed_value = &PackFile::pack;

  static Task<std::string> write(Pack pack) { co_return write_pack(pack); }

  static Pack moved(const Pack& pack, const std::string& from, const std::string& to) {
    return with_paths(
        pack, [&](const std::string& path) { return relative_path(join_path(from, path), to); });
  }

  static void add_named(FilesRead& files, const Pack& pack, const std::string& folder) {
    for_each_reference(pack, FieldKind::file,
                       [&](const Reference& use) { files.add(join_path(folder, use.name)); });
  }

  static std::size_t selectable(const Pack& /*pack*/) { return 0; }
  static Selection followed(const Selection& selection, const Pack& /*before*/,
                            const Pack& /*after*/) {
    return selection;
  }
};

}  // namespace kasuri
