#pragma once

#include <optional>

#include <set>
#include <string>
#include <vector>
#include "editor/system/disk.hpp"
#include "editor/ui/dialogs/file_pictures.hpp"
#include "editor/ui/dialogs/file_request.hpp"
#include "editor/ui/kit/tie.hpp"

namespace kasuri {

struct Editor;

/// The dialog for choosing a file or a folder. A whole path can be typed in its name field.
class FileBrowser {
 public:
  explicit FileBrowser(Editor& editor) : editor_(editor) {}

  void open(FileRequest request, Tie tie);
  void draw();

 private:
  void go_to(const std::string& folder);
  void draw_location();
  void draw_places(float height);
  void draw_entries();
  bool draw_tile(std::size_t index, ImVec2 size);
  void draw_new_folder();
  void draw_name();
  bool suits(const FolderEntry& entry) const;
  void choose(const FolderEntry& entry);
  void click(std::size_t index);
  bool is_chosen(const FolderEntry& entry) const;
  void accept();
  void finish(const std::string& path);

  Editor& editor_;
  FileRequest request_;
  Tie tie_;
  bool open_ = false;
  std::string folder_;
  std::vector<FolderEntry> entries_;
  std::string name_;
  std::set<std::string> several_;  ///< The files that are chosen, while there is more than one.
  std::size_t anchor_ = 0;         ///< Where a Shift+click's range begins.
  FilePictures pictures_;
  std::string trouble_;
  bool all_files_ = false;
  bool focus_name_ = false;
  std::optional<std::size_t> scroll_to_;
  std::size_t name_edition_ = 0;  ///< A new field shows a name that was set while one was typed.
};

}  // namespace kasuri
