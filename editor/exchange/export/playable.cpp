#include "editor/exchange/export/playable.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "editor/exchange/export/game_bundle.hpp"
#include "editor/exchange/export/player_template.hpp"
#include "editor/exchange/import/names.hpp"
#include "shared/format/bundle.hpp"
#include "shared/format/files.hpp"
#include "shared/format/native_path.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr const char* notices_name = "THIRD-PARTY-NOTICES.txt";

/// The Linux player looks here: see cmake/templates.cmake.
constexpr const char* libraries_name = "kasuri-libraries";

std::string as_html_text(std::string_view text) {
  std::string html;
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>' || c == '"') {
      html += "&#" + std::to_string(int{c}) + ";";
    } else if (c != '\0') {
      html += c;
    }
  }
  return html;
}

/// Puts each value in place of its {{name}}, in one pass, so that a value is never read as a name.
std::string filled_page(std::string_view page, const std::map<std::string, std::string>& values) {
  std::string out;
  for (std::size_t open = page.find("{{"); open != std::string::npos; open = page.find("{{")) {
    const std::size_t close = page.find("}}", open);
    if (close == std::string::npos) break;

    out += page.substr(0, open);
    const auto found = values.find(std::string(page.substr(open + 2, close - open - 2)));
    out += found != values.end() ? found->second : page.substr(open, close + 2 - open);
    page.remove_prefix(close + 2);
  }
  return out.append(page);
}

Result<void> add_libraries(const std::string& folder, std::vector<OutputFile>& files) {
  namespace fs = std::filesystem;
  std::vector<std::string> paths;
  std::error_code error;
  for (const auto& entry :
       fs::recursive_directory_iterator(native_path(folder) / libraries_name, error)) {
    if (entry.is_regular_file(error)) paths.push_back(path_text(entry.path()));
  }
  std::sort(paths.begin(), paths.end());

  for (const std::string& path : paths) {
    auto bytes = read_file(path);
    if (!bytes) return tl::unexpected(bytes.error());
    files.push_back({relative_path(path, folder), std::move(*bytes)});
  }
  return {};
}

}  // namespace

Result<std::vector<OutputFile>> playable_files(ExportTarget target, const std::string& templates,
                                               const std::string& title, const FileBundle& game) {
  const std::string player_path = template_player(target, templates);
  const std::string folder = folder_of(player_path);
  const auto player = read_file(player_path);
  if (!player) return tl::unexpected(player.error());
  auto notices = read_file(join_path(folder, notices_name));
  if (!notices) return tl::unexpected(notices.error());
  *notices += game.at(font_notices_name);

  const std::string bundle = write_bundle(game);
  std::vector<OutputFile> files;
  if (target == ExportTarget::web) {
    const auto page = read_file(join_path(folder, "page.html"));
    if (!page) return tl::unexpected(page.error());
    files.push_back({"index.html", filled_page(*page, {{"title", as_html_text(title)},
                                                       {"notices", as_html_text(*notices)},
                                                       {"game", to_base64(bundle)},
                                                       {"player", *player}})});
  } else {
    if (player->size() + bundle.size() > limits::file_bytes) {
      return failure("too-large", "", "the game is over 256 MiB, which its player cannot load");
    }
    files.push_back(
        {plain_name(title, "game") + extension_of(player_path), *player + bundle, true});
  }
  files.push_back({notices_name, *notices});

  if (target == ExportTarget::gnu_linux) {
    if (auto added = add_libraries(folder, files); !added) return tl::unexpected(added.error());
  }
  return files;
}

bool is_earlier_export(const std::string& path, const OutputFile& file) {
  if (file.path.starts_with(std::string(libraries_name) + "/")) return true;

  const auto old = read_file(path);
  if (!old) return false;
  if (file.executable) return parse_bundle(*old).has_value();
  return old->starts_with(file.bytes.substr(0, file.bytes.find('\n')));
}

}  // namespace kasuri
