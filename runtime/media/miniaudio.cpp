// miniaudio's decoders are compiled here. It reads Vorbis through stb_vorbis, which comes in two
// parts because its body leaves macros with short names behind.

#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

#define MINIAUDIO_IMPLEMENTATION
#include <pinned/miniaudio/miniaudio.h>

#undef STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>
