#include "runtime/media/media_check.hpp"

#include <utility>

#include "runtime/media/font_file.hpp"
#include "runtime/media/image.hpp"
#include "runtime/media/sound_file.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

bool is_media(const Asset& asset) {
  return asset.bytes && (asset.kind == FileKind::image || asset.kind == FileKind::sound ||
                         asset.kind == FileKind::font);
}

}  // namespace

MediaCheck::MediaCheck(Assets& assets, MediaTroubles& known)
    : assets_(assets), known_(known), next_(assets.begin()) {
  std::erase_if(known_.hashes, [](const auto& file) { return file.first.expired(); });
}

MediaCheck::~MediaCheck() = default;

bool MediaCheck::step() {
  for (; next_ != assets_.end(); ++next_) {
    Asset& asset = next_->second;
    if (!is_media(asset)) continue;

    const std::uint64_t key = key_of(asset);
    const auto found = known_.by_contents.find(key);
    if (found == known_.by_contents.end()) {
      if (auto trouble = decode_some(asset)) known_.by_contents.emplace(key, std::move(*trouble));
      return false;
    }
    asset.trouble = found->second;
  }
  return true;
}

bool MediaCheck::recall() {
  bool knows_all = true;
  for (auto& [path, asset] : assets_) {
    if (!is_media(asset)) continue;

    const auto found = known_.by_contents.find(key_of(asset));
    if (found == known_.by_contents.end()) {
      knows_all = false;
    } else {
      asset.trouble = found->second;
    }
  }
  return knows_all;
}

void MediaCheck::finish() {
  while (!step()) {
  }
}

std::uint64_t MediaCheck::key_of(const Asset& asset) {
  const auto [entry, is_new] = known_.hashes.try_emplace(asset.bytes);
  if (is_new) entry->second = hash_text(*asset.bytes);
  return mix(entry->second, static_cast<std::uint64_t>(asset.kind));
}

std::optional<std::string> MediaCheck::decode_some(const Asset& asset) {
  if (asset.kind == FileKind::font) return font_trouble(*asset.bytes);
  if (asset.kind == FileKind::image) {
    const Result<Image> image = decode_image(*asset.bytes, "");
    return image ? "" : image.error().message;
  }

  if (!sound_) {
    auto opened = SoundStream::open(asset.bytes, "");
    if (!opened) return opened.error().message;
    sound_ = std::move(*opened);
  }
  if (!sound_->read(sound_rate).samples.empty()) return std::nullopt;
  return std::exchange(sound_, nullptr)->shortfall();
}

}  // namespace kasuri
