#pragma once

#include <optional>

#include <string>
#include <vector>
#include "editor/system/disk.hpp"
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
  void draw_new_folder();
  void draw_name();
  bool suits(const FolderEntry& entry) const;
  void choose(const FolderEntry& entry);
  void accept();
  void finish(const std::string& path);

  Editor& editor_;
  FileRequest request_;
  Tie tie_;
  bool open_ = false;
  std::string folder_;
  std::vector<FolderEntry> entries_;
  std::string name_;
  std::string trouble_;
  bool all_files_ = false;
  bool focus_name_ = false;
  std::optional<std::size_t> scroll_to_;
  std::size_t name_edition_ = 0;  ///< A new field shows a name that was set while one was typed.
};

}  // namespace kasuri
