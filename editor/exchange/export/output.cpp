#include "editor/exchange/export/output.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <random>

#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/native_path.hpp"

namespace kasuri {
namespace {

tl::unexpected<Problem> cannot_export_to(const std::string& path, const std::string& why) {
  return failure("cannot-write", path, "cannot write here: " + why);
}

Result<void> write_files_into(const std::string& folder, const std::vector<OutputFile>& files) {
  namespace fs = std::filesystem;
  for (const OutputFile& file : files) {
    const std::string path = join_path(folder, file.name);
    if (auto made = make_folders(folder_of(path)); !made) return made;
    if (auto saved = save_file(path, file.bytes); !saved) return saved;
    if (!file.executable) continue;

    std::error_code error;
    fs::permissions(native_path(path),
                    fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add, error);
    if (error) return cannot_export_to(path, error.message());
  }
  return {};
}

/// Renaming needs no room, so once every file is written this does not fail halfway.
Result<void> move_files_into(const std::string& from, const std::string& folder,
                             const std::vector<OutputFile>& files) {
  namespace fs = std::filesystem;
  std::error_code error;
  for (const OutputFile& file : files) {
    const std::string path = join_path(folder, file.name);
    if (fs::is_directory(native_path(path), error))
      return cannot_export_to(path, "a folder has that name");
  }
  for (const OutputFile& file : files) {
    if (auto made = make_folders(folder_of(join_path(folder, file.name))); !made) return made;
  }
  for (const OutputFile& file : files) {
    const std::string path = join_path(folder, file.name);
    fs::rename(native_path(join_path(from, file.name)), native_path(path), error);
    if (error) return cannot_export_to(path, error.message());
  }
  return {};
}

bool add_to_zip(zip_t* archive, const OutputFile& file) {
  constexpr zip_uint32_t regular_file = 0100000;
  constexpr zip_uint32_t compression_level = 6;
  constexpr time_t start_of_2000 = 946'728'000;

  zip_source_t* source = zip_source_buffer(archive, file.bytes.data(), file.bytes.size(), 0);
  const zip_int64_t added = zip_file_add(archive, file.name.c_str(), source, ZIP_FL_ENC_UTF_8);
  if (added < 0) {
    zip_source_free(source);
    return false;
  }

  const auto index = static_cast<zip_uint64_t>(added);
  const zip_uint32_t mode = regular_file | (file.executable ? 0755U : 0644U);
  return zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, mode << 16U) == 0 &&
         zip_file_set_mtime(archive, index, start_of_2000, 0) == 0 &&
         zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, compression_level) == 0;
}

}  // namespace

Result<void> write_output_file(const std::string& path, std::string_view bytes) {
  return check_replacing(path, DocumentKind::unknown)
      .and_then([&] { return make_folders(folder_of(path)); })
      .and_then([&] { return save_file(path, bytes); });
}

Result<void> write_output_folder(const std::string& folder, const std::vector<OutputFile>& files) {
  namespace fs = std::filesystem;
  const std::string target = absolute_path(folder);
  std::error_code error;
  const bool exists = fs::exists(native_path(target), error);
  if (exists && !fs::is_directory(native_path(target), error)) {
    return cannot_export_to(folder, "it is a file, and this export is a folder");
  }

  // The files are first written on the same disk, under a name that nobody else has.
  const std::string near = exists ? target : folder_of(target);
  if (auto made = make_folders(near); !made) return made;
  const std::string scratch =
      join_path(near, fmt::format(".kasuri-export-{:08x}", std::random_device()()));
  if (!fs::create_directory(native_path(scratch), error)) {
    return cannot_export_to(folder, error ? error.message() : "another export is being written");
  }

  const std::string whole = join_path(scratch, "game");
  Result<void> result = write_files_into(whole, files);
  if (!result) {
    result.error().file = folder;
  } else if (exists) {
    result = move_files_into(whole, target, files);
  } else {
    fs::rename(native_path(whole), native_path(target), error);
    if (error) result = cannot_export_to(folder, error.message());
  }
  fs::remove_all(native_path(scratch), error);
  return result;
}

Result<std::string> zip_of(const std::vector<OutputFile>& files) {
  const auto failed = [] { return failure("cannot-write", "", "could not make the archive"); };

  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_t* archive = zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr);
  if (archive == nullptr) return failed();
  // The archive now owns the memory too, and it must outlast the archive.
  zip_source_keep(memory.get());

  const bool added = std::all_of(files.begin(), files.end(),
                                 [&](const OutputFile& file) { return add_to_zip(archive, file); });
  if (!added || zip_close(archive) != 0) {
    zip_discard(archive);
    return failed();
  }

  zip_stat_t status;
  if (zip_source_stat(memory.get(), &status) != 0 || zip_source_open(memory.get()) != 0) {
    return failed();
  }
  std::string bytes(status.size, '\0');
  const zip_int64_t count = zip_source_read(memory.get(), bytes.data(), bytes.size());
  zip_source_close(memory.get());
  if (count != static_cast<zip_int64_t>(bytes.size())) return failed();
  return bytes;
}

}  // namespace kasuri
