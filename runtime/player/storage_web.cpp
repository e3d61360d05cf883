#include <algorithm>
#include <cstdlib>
#include <memory>

#include "runtime/player/storage.hpp"
#include "shared/format/files.hpp"

// In web/page.js. Text that they return is the caller's to free.
extern "C" {
bool page_has_storage();
char* page_stored_text(const char* path);
char* page_stored_path(int index);
bool page_store_text(const char* path, const char* text);
void page_download(const char* name, const char* text);
}

namespace kasuri {
namespace {

std::optional<std::string> taken_from_page(char* text) {
  const std::unique_ptr<char, decltype(&std::free)> owned(text, std::free);
  return owned ? std::optional<std::string>(owned.get()) : std::nullopt;
}

tl::unexpected<Problem> storage_refusal() {
  return failure("no-storage", "", "this browser's storage is blocked or full");
}

}  // namespace

Result<std::optional<std::string>> stored_text(const std::string& path) {
  if (!page_has_storage()) return storage_refusal();
  return taken_from_page(page_stored_text(path.c_str()));
}

Result<void> store_text(const std::string& path, const std::string& text) {
  if (!page_store_text(path.c_str(), text.c_str())) return storage_refusal();
  return {};
}

Result<std::string> hand_over_file(const std::string& /*folder*/, const std::string& name,
                                   const std::string& text) {
  page_download(name.c_str(), text.c_str());
  return "Look in your downloads for " + name;
}

Result<void> move_stored(const std::string& from, const std::string& to) {
  const auto text = stored_text(from);
  if (!text) return tl::unexpected(text.error());
  if (auto copied = store_text(to, text->value_or("")); !copied) return copied;

  page_store_text(from.c_str(), nullptr);
  return {};
}

std::vector<std::string> stored_names(const std::string& folder) {
  std::vector<std::string> names;
  for (int index = 0; const auto path = taken_from_page(page_stored_path(index)); ++index) {
    if (folder_of(*path) == folder) names.push_back(name_of(*path));
  }
  std::sort(names.begin(), names.end());
  return names;
}

// A browser's locks cannot be waited for while a page closes. Nobody plays two tabs in one instant.
void take_turn_at(const std::string& /*folder*/, const std::function<void()>& work) {
  work();
}

}  // namespace kasuri
