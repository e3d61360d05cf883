#pragma once

#include <string_view>

// Damage that the decoders do not notice, or do not survive.

namespace kasuri {

/// Whether the pages of an Ogg file are sound up to its first audio. stb_vorbis ignores their
/// checksums, and trusts the sizes in its headers.
bool has_sound_ogg_headers(std::string_view file);

/// An Ogg file states no length, but marks its last page.
bool has_last_ogg_page(std::string_view file);

}  // namespace kasuri
