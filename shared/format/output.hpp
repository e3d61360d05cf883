#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/format/files_read.hpp"
#include "shared/format/json.hpp"

// The one way to write files.

namespace kasuri {

/// What a file may take the place of.
enum class Replacing {
  /// No file that was read, and nothing that check_replacing() refuses or that has comments.
  safely,

  /// The same, but the designer has agreed to lose comments.
  despite_comments,

  /// Whatever is there: the new file was made from it.
  in_place,
};

struct OutputFile {
  std::string path;
  std::string bytes;
  bool executable = false;
  DocumentKind kind = DocumentKind::unknown;
  Replacing replacing = Replacing::safely;
  bool makes_folder = true;  ///< Otherwise a missing folder is an error.
};

/// The codes of the refusals that spare a file which was read, and one that has comments.
constexpr std::string_view in_the_way_code = "in-the-way";
constexpr std::string_view comments_code = "comments";

/// Writes all of the files or none. After a failure, such as a full disk, the old files are whole,
/// and no new file or folder is left. Links are followed, and permissions are kept.
Result<void> save_files(const std::vector<OutputFile>& files, const FilesRead& read);
Result<void> save_output(OutputFile file, const FilesRead& read);

/// Refuses what save_files() would refuse before it writes anything.
Result<void> check_output(const std::vector<OutputFile>& files, const FilesRead& read);

/// A list of one plain file, whose bytes are moved there and not copied.
std::vector<OutputFile> one_file(std::string path, std::string bytes);

/// The same files, with paths that start from `folder`.
std::vector<OutputFile> in_folder(const std::string& folder, std::vector<OutputFile> files);

bool file_holds(const std::string& path, std::string_view bytes);

}  // namespace kasuri
