#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <system_error>

#include "shared/format/disk_calls.hpp"
#include "shared/format/paths.hpp"
#include "shared/format/wide_text.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

int last_errno() {
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
      return ENOENT;
    case ERROR_ACCESS_DENIED:
      return EACCES;
    case ERROR_WRITE_PROTECT:
      return EROFS;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
      return EEXIST;
    case ERROR_DIRECTORY:
      return ENOTDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NETNAME_DELETED:
      return ENETUNREACH;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
      return EBUSY;
    case ERROR_INVALID_NAME:
      return EILSEQ;
    default:
      return EIO;
  }
}

int errno_of(BOOL succeeded) {
  return succeeded != 0 ? 0 : last_errno();
}

/// It opens folders too, and keeps no other program from anything.
HANDLE open_handle(const std::string& path, DWORD access, DWORD how = OPEN_EXISTING) {
  return CreateFileW(to_windows_path(path).c_str(), access,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, how,
                     FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

OpenFile file_of(HANDLE handle, const char* mode) {
  if (handle == INVALID_HANDLE_VALUE) {
    errno = last_errno();
    return nullptr;
  }
  return OpenFile(_fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), 0), mode));
}

/// Windows counts tenths of microseconds since 1601.
std::int64_t nanoseconds_of(LARGE_INTEGER time) {
  constexpr std::int64_t at_1970 = 116'444'736'000'000'000;
  return time.QuadPart > at_1970 ? (time.QuadPart - at_1970) * 100 : 0;
}

std::uint64_t joined(DWORD high, DWORD low) {
  return (std::uint64_t{high} << 32U) | low;
}

}  // namespace

DiskEntry disk_entry(const std::string& path) {
  if (path.empty()) return {.error = ENOENT};
  HANDLE handle = open_handle(path, FILE_READ_ATTRIBUTES);
  if (handle == INVALID_HANDLE_VALUE) return {.error = last_errno()};

  BY_HANDLE_FILE_INFORMATION file{};
  FILE_BASIC_INFO times{};
  const bool on_disk =
      GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &file) != 0;
  GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
  CloseHandle(handle);

  using Kind = DiskEntry::Kind;
  if (!on_disk) return {.kind = Kind::other};
  const std::uint64_t number = joined(file.nFileIndexHigh, file.nFileIndexLow);
  return {
      .kind = (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? Kind::folder : Kind::file,
      .size = joined(file.nFileSizeHigh, file.nFileSizeLow),
      .modified = nanoseconds_of(times.LastWriteTime),
      .changed = nanoseconds_of(times.ChangeTime),
      .volume = file.dwVolumeSerialNumber,
      .number = number == UINT64_MAX ? 0 : number};
}

std::string resolved_path(const std::string& path) {
  HANDLE handle = open_handle(path, 0);
  if (handle == INVALID_HANDLE_VALUE) {
    const bool only_missing = last_errno() == ENOENT && folder_of(path) != path;
    return only_missing ? join_path(resolved_path(folder_of(path)), name_of(path)) : path;
  }

  std::wstring real(GetFinalPathNameByHandleW(handle, nullptr, 0, 0) + 1, L'\0');
  real.resize(GetFinalPathNameByHandleW(handle, real.data(), static_cast<DWORD>(real.size()), 0));
  CloseHandle(handle);
  return real.empty() ? path : normal_path(from_windows_path(real));
}

int visit_folder(const std::string& path, const EntryVisitor& visit) {
  if (path.empty()) return ENOENT;

  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW(to_windows_path(path + "/*").c_str(), &found);
  // The top of an empty drive does not even hold ".".
  if (search == INVALID_HANDLE_VALUE) {
    return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : last_errno();
  }

  do {
    const std::string name = from_wide(found.cFileName);
    if (name == "." || name == "..") continue;
    visit(name, (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0);
  } while (FindNextFileW(search, &found) != 0);
  FindClose(search);
  return 0;
}

int make_one_folder(const std::string& path) {
  return errno_of(CreateDirectoryW(to_windows_path(path).c_str(), nullptr));
}

int remove_entry(const std::string& path) {
  const std::wstring wide = to_windows_path(path);
  return errno_of(DeleteFileW(wide.c_str()) != 0 || RemoveDirectoryW(wide.c_str()) != 0);
}

int make_hard_link(const std::string& existing, const std::string& path) {
  return errno_of(
      CreateHardLinkW(to_windows_path(path).c_str(), to_windows_path(existing).c_str(), nullptr));
}

int rename_entry(const std::string& from, const std::string& to) {
  // A file cannot be replaced while it is open, as it often is for a moment: to a virus scanner, an
  // indexer, or a program that copies it to a cloud. Windows calls that denied access.
  for (DWORD pause = 1; pause < 1000; pause *= 2) {
    const int error =
        errno_of(MoveFileExW(to_windows_path(from).c_str(), to_windows_path(to).c_str(),
                             MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
    if (error != EBUSY && error != EACCES) return error;
    Sleep(pause);
  }
  return EBUSY;
}

int write_protection(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(to_windows_path(path).c_str());
  return (attributes & FILE_ATTRIBUTE_READONLY) != 0 ? EACCES : 0;
}

OpenFile open_to_read(const std::string& path) {
  return file_of(open_handle(path, GENERIC_READ), "rb");
}

OpenFile open_new_file(const std::string& path) {
  return file_of(open_handle(path, GENERIC_WRITE, CREATE_NEW), "wb");
}

// A new file has the permissions of its folder.
void inherit_mode(std::FILE* /*file*/, const std::string& /*replaced*/, bool /*executable*/) {}

int sync_file(std::FILE* file) {
  return _commit(_fileno(file)) == 0 ? 0 : errno;
}

// rename_entry() has written through already.
void sync_folder(const std::string& /*folder*/) {}

// Windows cannot lock a folder, so the claim is a file in it that is open for nobody else. While
// that is being deleted, access to it is denied.
int claim_folder(const std::string& folder, std::intptr_t& handle) {
  HANDLE file =
      CreateFileW(to_windows_path(folder + "/.lock").c_str(), GENERIC_WRITE, 0, nullptr,
                  OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (file == INVALID_HANDLE_VALUE) return last_errno() == EACCES ? EBUSY : last_errno();

  handle = reinterpret_cast<std::intptr_t>(file);
  return 0;
}

void drop_claim(std::intptr_t handle) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a lock keeps its handle as a number.
  CloseHandle(reinterpret_cast<HANDLE>(handle));
}

std::string error_words(int error) {
  if (error == EBUSY) return "another program has it open";
  if (error == ENETUNREACH) return "its network share cannot be reached";
  if (error == EILSEQ) return R"(a name in it is too long, or has one of < > : " | ? *)";
  return lower_case(std::generic_category().message(error));
}

}  // namespace kasuri
