#include "shared/format/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "shared/format/disk_calls.hpp"
#include "shared/format/files.hpp"
#include "shared/format/native_path.hpp"
#include "shared/text/text.hpp"

// MinGW's std::filesystem takes the two slashes that start a network path for one, so paths are
// tidied here, and not by lexically_normal().

namespace kasuri {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr bool has_windows_paths = true;
#else
constexpr bool has_windows_paths = false;
#endif

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || path.starts_with('\\') || (path.size() > 2 && path[1] == ':');
}

bool is_on_network(std::string_view path) {
  return has_windows_paths && path.size() > 2 && path.starts_with("//") && path[2] != '/';
}

/// The start of a path that `..` cannot leave: "/", and on Windows "C:/" or "//server/share/".
std::string root_of(std::string_view path) {
  if (is_on_network(path)) {
    const std::size_t server_end = std::min(path.find('/', 2), path.size());
    return std::string(path.substr(0, path.find('/', server_end + 1))) + "/";
  }
  if (has_windows_paths && path.size() > 1 && path[1] == ':') {
    return std::string(path.substr(0, path.substr(2).starts_with('/') ? 3 : 2));
  }
  return path.starts_with('/') ? "/" : "";
}

bool is_link(const std::string& path) {
  constexpr std::size_t longest_path = 4096;
  std::error_code error;
  return path.size() <= longest_path && fs::is_symlink(native_path(path), error);
}

enum class Links { ignore, follow };

/// Without `.`, needless `..` or needless slashes.
std::string tidied_path(std::string_view path, Links links) {
  std::string tidy = root_of(path);
  std::size_t root = tidy.size();
  for (std::size_t at = root; at < path.size();) {
    const std::string_view part = path.substr(at, path.find('/', at) - at);
    at += part.size() + 1;
    if (part.empty() || part == ".") continue;

    if (part == ".." && links == Links::follow && is_link(tidy)) {
      std::error_code error;
      const fs::path behind = fs::canonical(native_path(tidy), error);
      if (!error) tidy = path_text(behind);
      root = root_of(tidy).size();
    }

    const bool can_go_up = tidy.size() > root && tidy != ".." && !tidy.ends_with("/..");
    if (part == ".." && can_go_up) {
      const std::size_t slash = tidy.rfind('/');
      tidy.resize(slash == std::string::npos ? root : std::max(slash, root));
    } else if (part != ".." || root == 0) {
      if (tidy.size() > root) tidy += '/';
      tidy += part;
    }
  }
  return tidy.empty() && !path.empty() ? "." : tidy;
}

/// From one absolute path to another, by their text.
std::string way_between(const std::string& folder, const std::string& path) {
  if (lower_case(root_of(folder)) != lower_case(root_of(path))) return path;

  const auto below_root = [](const std::string& whole) {
    return native_path("/" + whole.substr(std::min(root_of(whole).size(), whole.size())));
  };
  const std::string way = path_text(below_root(path).lexically_relative(below_root(folder)));
  return way.empty() ? path : tidied_path(way, Links::ignore);
}

std::size_t steps_up(std::string_view way) {
  std::size_t steps = 0;
  for (; way.starts_with("../"); ++steps) {
    way.remove_prefix(3);
  }
  return way == ".." ? steps + 1 : steps;
}

}  // namespace

std::string folder_of(std::string_view path) {
  const std::string folder = path_text(native_path(path).parent_path());
  return folder.empty() ? "." : folder;
}

std::string name_of(std::string_view path) {
  return path_text(native_path(path).filename());
}

std::string stem_of(std::string_view path) {
  return path_text(native_path(path).stem());
}

std::string extension_of(std::string_view path) {
  return lower_case(path_text(native_path(path).extension()));
}

std::string forward_slashed(std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  return path;
}

std::string normal_path(std::string_view path) {
  return tidied_path(forward_slashed(std::string(path)), Links::ignore);
}

std::string join_path(std::string_view folder, std::string_view path) {
  std::string whole = forward_slashed(std::string(path));
  if (!is_absolute(path) && !folder.empty() && folder != ".") {
    // The folder is a real path, in which a backslash may be part of a name.
    const std::string start = tidied_path(path_text(native_path(folder)), Links::follow);
    whole.insert(0, start.ends_with('/') ? start : start + "/");
  }

  // Earlier releases went by the text alone, and wrote levels that rely on it.
  std::string followed = tidied_path(whole, Links::follow);
  std::string by_text = tidied_path(whole, Links::ignore);
  if (followed != by_text && !file_exists(followed) && file_exists(by_text)) return by_text;
  return followed;
}

std::string absolute_path(std::string_view path) {
  std::string whole = path_text(native_path(path.empty() ? "." : path));
  if (!is_on_network(whole)) {
    std::error_code error;
    whole = path_text(fs::absolute(native_path(whole), error));
  }
  return tidied_path(whole, Links::follow);
}

std::string real_path(std::string_view path) {
  constexpr int most_links = 40;

  std::string whole = absolute_path(path);

  // resolved_path() would stop at a link to a file that is not there yet.
  std::error_code error;
  for (int hops = 0; hops < most_links && is_link(whole); ++hops) {
    const fs::path link = native_path(whole);
    whole = absolute_path(path_text(link.parent_path() / fs::read_symlink(link, error)));
  }
  return resolved_path(whole);
}

bool is_within(std::string_view path, std::string_view folder) {
  const std::string top = real_path(folder);
  return real_path(path).starts_with(top.ends_with('/') ? top : top + "/");
}

std::string relative_path(std::string_view path, std::string_view folder) {
  const std::string to = absolute_path(path);
  const std::string from = absolute_path(folder);
  std::string as_named = way_between(from, to);
  if (steps_up(as_named) == 0) return as_named;

  // With links about, several ways may lead there. The one that climbs least survives most moves.
  const std::string real_from = real_path(from);
  const std::string real_to =
      path_text(native_path(real_path(folder_of(to))) / native_path(name_of(to)));
  const bool leads_there = real_path(from + "/" + as_named) == real_path(to);
  std::string best = leads_there ? as_named : way_between(real_from, to);
  std::string real_way = way_between(real_from, real_to);
  if (steps_up(real_way) < steps_up(best)) return real_way;
  return best;
}

}  // namespace kasuri
