#include "shared/format/output.hpp"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "shared/format/document_kind.hpp"
#include "shared/format/file_swap.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// A file that is to be written, and where it will be, behind any links.
struct Destination {
  const OutputFile* file;
  std::string target;
};

tl::unexpected<Problem> cannot_save(const OutputFile& file, const std::string& why) {
  return failure("unwritable", file.path, "cannot save it: " + why);
}

tl::unexpected<Problem> was_read(const OutputFile& file, const std::string& read_as) {
  const bool same_name = absolute_path(read_as) == absolute_path(file.path);
  return failure(
      std::string(in_the_way_code), file.path,
      fmt::format("this is {}one of the files that were read, and is never written over; "
                  "choose another name or folder",
                  same_name ? "" : in_quotes(read_as) + ", "));
}

Result<std::vector<Destination>> destinations_of(const std::vector<OutputFile>& files,
                                                 const FilesRead& read) {
  std::map<std::string, std::string> spared;
  for (const std::string& path : read.paths()) {
    if (file_exists(path)) spared.emplace(file_identity(path), path);
  }

  std::vector<Destination> destinations;
  std::set<std::string> targets;
  for (const OutputFile& file : files) {
    std::string target = real_path(file.path);
    if (const std::string why = obstacle_at(target); !why.empty()) return cannot_save(file, why);
    // A link such as /dev/stdout can lead to something that has no path.
    if (file_exists(file.path) && !file_exists(target)) {
      return cannot_save(file, "it is not an ordinary file");
    }
    if (!targets.insert(target).second) {
      return cannot_save(file, "another of the new files has the same place");
    }

    if (file.replacing != Replacing::in_place) {
      if (const auto found = spared.find(file_identity(target)); found != spared.end()) {
        return was_read(file, found->second);
      }
      if (auto allowed = check_replacing(target, file.kind, file.replacing); !allowed) {
        allowed.error().file = file.path;
        return tl::unexpected(allowed.error());
      }
    }
    destinations.push_back({&file, std::move(target)});
  }
  return destinations;
}

}  // namespace

Result<void> save_files(const std::vector<OutputFile>& files, const FilesRead& read) {
  const auto destinations = destinations_of(files, read);
  if (!destinations) return tl::unexpected(destinations.error());

  FileSwap swap;
  for (const auto& [file, target] : *destinations) {
    std::string why = file->makes_folder ? swap.make_folder(folder_of(target)) : "";
    if (why.empty()) why = swap.add(target, file->bytes, file->executable);
    if (!why.empty()) return cannot_save(*file, why);
  }

  const auto failed = swap.finish();
  if (failed) return cannot_save(*(*destinations)[failed->index].file, failed->why);
  return {};
}

Result<void> save_output(OutputFile file, const FilesRead& read) {
  std::vector<OutputFile> files;
  files.push_back(std::move(file));
  return save_files(files, read);
}

Result<void> check_output(const std::vector<OutputFile>& files, const FilesRead& read) {
  const auto destinations = destinations_of(files, read);
  if (!destinations) return tl::unexpected(destinations.error());
  return {};
}

std::vector<OutputFile> one_file(std::string path, std::string bytes) {
  std::vector<OutputFile> files;
  files.push_back({std::move(path), std::move(bytes)});
  return files;
}

std::vector<OutputFile> in_folder(const std::string& folder, std::vector<OutputFile> files) {
  for (OutputFile& file : files) {
    file.path = join_path(folder, file.path);
  }
  return files;
}

bool file_holds(const std::string& path, std::string_view bytes) {
  const auto there = read_file(path, bytes.size());
  return there && *there == bytes;
}

}  // namespace kasuri
