#pragma once

#include <optional>
#include <string>

#include "editor/system/job.hpp"
#include "editor/ui/import/import_preview.hpp"

namespace kasuri {

/// Shows what a file would become, and what would be lost, before anything is written.
class ImportDialog {
 public:
  explicit ImportDialog(Editor& editor) : editor_(editor) {}

  bool is_open() const { return open_; }
  void open(const std::string& path);
  void draw();

 private:
  void take_result();
  void show_level(std::size_t index);
  void draw_levels(ImVec2 size);
  void draw_notes();
  void draw_folder();
  void choose(const std::string& folder);
  Tie tie_to_import() const;
  void browse();
  void write(Existing existing);

  Editor& editor_;
  bool open_ = false;
  std::size_t openings_ = 0;
  std::string path_;
  Job<Result<Import>> reading_;  ///< A large map takes a moment.
  std::optional<Import> import_;
  std::optional<ImportPreview> preview_;
  std::size_t level_ = 0;
  std::string folder_;
  std::string trouble_;  ///< Why it could not be read or written.
};

}  // namespace kasuri
