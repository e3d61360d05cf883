// stb_vorbis is compiled here, and not linked, so that every player has the same one.

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#include <stb/stb_vorbis.h>
