#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "shared/format/assets.hpp"

namespace kasuri {

class SoundStream;

/// What decoding has shown so far, so that no file is decoded twice. An empty trouble is none.
struct MediaTroubles {
  std::map<std::uint64_t, std::string> by_contents;

  /// Saves hashing a file that has been seen at this address.
  std::map<std::weak_ptr<const std::string>, std::uint64_t, std::owner_less<>> hashes;
};

/// Decodes pictures, sounds and fonts to their ends, as the player does, and notes in each Asset
/// the trouble that this meets, for check() to report. Both arguments must outlast it.
class MediaCheck {
 public:
  MediaCheck(Assets& assets, MediaTroubles& known);
  ~MediaCheck();
  MediaCheck(const MediaCheck&) = delete;
  MediaCheck& operator=(const MediaCheck&) = delete;

  /// Decodes one picture, or a second or so of one sound. Returns whether nothing is left.
  bool step();

  /// Notes only the troubles that are known already. Returns whether that is all of them.
  bool recall();

  /// Takes all the steps that are left.
  void finish();

 private:
  std::uint64_t key_of(const Asset& asset);

  /// Nothing while there is more of the file to decode.
  std::optional<std::string> decode_some(const Asset& asset);

  Assets& assets_;
  MediaTroubles& known_;
  Assets::iterator next_;
  std::unique_ptr<SoundStream> sound_;
};

}  // namespace kasuri
