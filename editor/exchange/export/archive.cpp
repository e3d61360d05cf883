#include "editor/exchange/export/archive.hpp"

#include <zip.h>

#include <algorithm>
#include <memory>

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

}  // namespace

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
