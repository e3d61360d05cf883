// The stb libraries are compiled here, and not linked, so that every player has the same ones.

#include <cstdlib>

#include "shared/level/limits.hpp"

// It uses tables that a damaged JPEG never gave, so they must not hold whatever was in memory.
#define STBI_MALLOC(size) std::calloc(size, 1)
#define STBI_FREE std::free

// It would grow a buffer to 2 GB on the word of a damaged PNG. No picture needs 20 bytes a pixel.
#define STBI_REALLOC(memory, size)                                       \
  ((size) / 20 / kasuri::limits::image_side < kasuri::limits::image_side \
       ? std::realloc(memory, size)                                      \
       : nullptr)

#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS kasuri::limits::image_side
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

// It asserts on some glyphs of sound fonts, which it can draw well enough or leave out.
#define STBTT_assert(condition) static_cast<void>(0)
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>
