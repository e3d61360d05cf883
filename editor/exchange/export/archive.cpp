#include "editor/exchange/export/archive.hpp"

#include <zip.h>

#include <algorithm>
#include <memory>

#include "shared/format/paths.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/encoding.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

bool add_to_zip(zip_t* archive, const OutputFile& file) {
  constexpr zip_uint32_t regular_file = 0100000;
  constexpr zip_uint32_t compression_level = 6;
  constexpr time_t start_of_2000 = 946'728'000;

  zip_source_t* source = zip_source_buffer(archive, file.bytes.data(), file.bytes.size(), 0);
  const zip_int64_t added = zip_file_add(archive, file.path.c_str(), source, ZIP_FL_ENC_UTF_8);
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

/// Windows writes names in its own code page, and does not say which. libzip takes them for the
/// Western one, but a name that is valid Japanese and has kana in it can hardly be anything else.
std::string zip_entry_path(zip_t* archive, zip_uint64_t index) {
  const char* raw = zip_get_name(archive, index, ZIP_FL_ENC_RAW);
  const char* guessed = zip_get_name(archive, index, ZIP_FL_ENC_GUESS);
  if (raw == nullptr || guessed == nullptr) return "";

  const bool is_old = std::string_view(raw) != guessed && first_invalid_utf8(raw);
  const std::optional<std::string> japanese = is_old ? decode_text(raw, "Shift_JIS") : std::nullopt;
  const auto is_kana = [](char32_t character) {
    return character >= 0x3041 && character <= 0x30ff;
  };
  const bool fits = japanese && !first_invalid_utf8(*japanese) &&
                    std::ranges::any_of(code_points(*japanese), is_kana);
  return forward_slashed(fits ? *japanese : guessed);
}

bool is_zip_litter(const std::string& path) {
  return path.starts_with("__MACOSX/") || ("/" + path).find("/.") != std::string::npos;
}

/// Gives why it failed, or nothing.
std::string read_zip_entry(zip_t* archive, zip_uint64_t index, std::string& bytes) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen_index(archive, index, 0),
                                                                zip_fclose);
  if (!entry) return zip_strerror(archive);

  // The checksum is looked at by the read that finds the end.
  char beyond = 0;
  const auto size = static_cast<zip_int64_t>(bytes.size());
  const bool whole = zip_fread(entry.get(), bytes.data(), bytes.size()) == size &&
                     zip_fread(entry.get(), &beyond, 1) == 0;
  return whole ? "" : "it is damaged";
}

}  // namespace

Result<std::vector<OutputFile>> files_of_zip(std::string_view bytes, const std::string& file) {
  const auto refused = [&](const std::string& why) { return failure("bad-archive", file, why); };
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!archive) {
    zip_source_free(source);
    return refused("this is not a zip archive, or it is damaged or cut off");
  }

  std::vector<OutputFile> files;
  zip_uint64_t room = limits::unpacked_bytes;
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  for (zip_uint64_t index = 0; index < count; ++index) {
    const std::string name = zip_entry_path(archive.get(), index);
    if (name.empty() || name.ends_with('/')) continue;

    const std::string path = normal_path(name);
    if (path.starts_with('/') || path.starts_with("../") || path.find(':') == 1) {
      return refused(in_quotes(name) + " would be put outside the archive's own folder");
    }
    if (is_zip_litter(path)) continue;

    zip_stat_t status;
    if (zip_stat_index(archive.get(), index, 0, &status) != 0 || status.size > room) {
      return refused("it unpacks to over 256 MiB");
    }
    room -= status.size;

    files.push_back({path, std::string(static_cast<std::size_t>(status.size), '\0')});
    const std::string why = read_zip_entry(archive.get(), index, files.back().bytes);
    if (!why.empty()) return refused(in_quotes(name) + " cannot be unpacked: " + why);
  }
  return files;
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
  std::string bytes(static_cast<std::size_t>(status.size), '\0');
  const zip_int64_t count = zip_source_read(memory.get(), bytes.data(), bytes.size());
  zip_source_close(memory.get());
  if (count != static_cast<zip_int64_t>(bytes.size())) return failed();
  return bytes;
}

}  // namespace kasuri
