#include <shobjidl.h>
#include <wrl/client.h>

#include <algorithm>
#include <array>

#include "editor/system/disk.hpp"
#include "editor/ui/host/desktop.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"
#include "shared/format/wide_text.hpp"

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

namespace kasuri {
namespace {

using Microsoft::WRL::ComPtr;
using Mode = FileRequest::Mode;

void prepare(IFileDialog& dialog, const FileRequest& request) {
  dialog.SetTitle(to_wide(request.title).c_str());
  dialog.SetFileName(to_wide(request.name).c_str());

  FILEOPENDIALOGOPTIONS options = 0;
  dialog.GetOptions(&options);
  options |= FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR;
  if (request.mode == Mode::folder) options |= FOS_PICKFOLDERS;
  if (request.mode == Mode::save) options |= FOS_OVERWRITEPROMPT;
  if (request.chosen_several) options |= FOS_ALLOWMULTISELECT;
  dialog.SetOptions(options);

  // The shell takes a long path only in its plain form.
  std::wstring folder = to_wide(request.folder);
  std::ranges::replace(folder, L'/', L'\\');
  ComPtr<IShellItem> item;
  if (SUCCEEDED(SHCreateItemFromParsingName(folder.c_str(), nullptr, IID_PPV_ARGS(&item)))) {
    dialog.SetFolder(item.Get());
  }
  if (request.mode == Mode::folder || request.extensions.empty()) return;

  std::wstring patterns;
  for (const std::string& extension : request.extensions) {
    patterns += (patterns.empty() ? L"*" : L";*") + to_wide(extension);
  }
  const std::array<COMDLG_FILTERSPEC, 2> kinds{
      {{patterns.c_str(), patterns.c_str()}, {L"All files", L"*.*"}}};
  dialog.SetFileTypes(request.mode == Mode::save ? 1 : 2, kinds.data());
  dialog.SetDefaultExtension(to_wide(request.extensions.front().substr(1)).c_str());
}

void add_path(IShellItem& item, std::vector<std::string>& paths) {
  wchar_t* path = nullptr;
  if (SUCCEEDED(item.GetDisplayName(SIGDN_FILESYSPATH, &path))) {
    paths.push_back(from_windows_path(path));
  }
  CoTaskMemFree(path);
}

std::vector<std::string> chosen_paths(const ComPtr<IFileDialog>& dialog) {
  std::vector<std::string> paths;
  ComPtr<IShellItem> item;
  ComPtr<IFileOpenDialog> opening;
  ComPtr<IShellItemArray> items;
  if (SUCCEEDED(dialog.As(&opening)) && SUCCEEDED(opening->GetResults(&items))) {
    for (DWORD i = 0; SUCCEEDED(items->GetItemAt(i, &item)); ++i) {
      add_path(*item.Get(), paths);
    }
  } else if (SUCCEEDED(dialog->GetResult(&item))) {
    add_path(*item.Get(), paths);
  }
  return paths;
}

}  // namespace

void join_desktop(GLFWwindow* window) {
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);

  // With this, ImGui puts an input method's composition at the text cursor.
  ImGui::GetMainViewport()->PlatformHandleRaw = glfwGetWin32Window(window);

  // New work is proposed in the working folder, which after a double click is Kasuri's own.
  if (same_file(".", folder_of(program_path()))) {
    SetCurrentDirectoryW(to_windows_path(home_folder()).c_str());
  }
}

bool browse_on_desktop(GLFWwindow* window, const FileRequest& request,
                       const Host::FileAnswer& answer) {
  const bool saving = request.mode == Mode::save;
  ComPtr<IFileDialog> dialog;
  if (FAILED(CoCreateInstance(saving ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                              CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog)))) {
    return false;
  }

  prepare(*dialog.Get(), request);
  if (FAILED(dialog->Show(glfwGetWin32Window(window)))) return true;
  std::vector<std::string> paths = chosen_paths(dialog);

  // Windows adds no extension to a name such as "boss.v2", and so has not asked about replacing.
  const std::vector<std::string>& wanted = request.extensions;
  if (saving && !paths.empty() && !wanted.empty() &&
      std::ranges::find(wanted, extension_of(paths.front())) == wanted.end()) {
    paths.front() += wanted.front();
    if (file_exists(paths.front())) {
      FileRequest again = request;
      again.folder = folder_of(paths.front());
      again.name = name_of(paths.front());
      return browse_on_desktop(window, again, answer);
    }
  }
  answer(paths);
  return true;
}

}  // namespace kasuri
