#include "editor/exchange/project/project_files.hpp"
#include "editor/system/disk.hpp"
#include "editor/ui/features.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

class ProjectOpener : public Feature {
 public:
  explicit ProjectOpener(Editor& editor) : editor_(editor) {}

  bool open_file(const std::string& path) override {
    if (is_folder(path)) return open_folder(path);
    if (extension_of(path) != ".zip") return false;

    const Result<std::string> folder = unpack_project(path, folder_of(path));
    if (!folder) {
      editor_.messages.add(folder.error());
    } else if (open_folder(*folder)) {
      editor_.messages.add(Tone::success, "Unpacked into " + short_path(*folder));
    } else {
      editor_.messages.add_lasting(
          Tone::warning, "Unpacked into " + short_path(*folder) + ", which holds no level");
    }
    return true;
  }

 private:
  bool open_folder(const std::string& folder) {
    const std::vector<std::string> files = files_to_open(folder);
    for (const std::string& file : files) {
      if (!is_folder(file)) open_any_file(editor_, file);
    }
    return !files.empty();
  }

  Editor& editor_;
};

}  // namespace

std::unique_ptr<Feature> make_project_opener(Editor& editor) {
  return std::make_unique<ProjectOpener>(editor);
}

}  // namespace kasuri
