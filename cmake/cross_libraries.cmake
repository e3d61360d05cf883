# kasuri_exchange_libraries for the web and for Windows: the parts that imports and exports call, of
# zlib, zstd, libzip and HarfBuzz. Each is compiled in as few units as its names allow.

foreach(library harfbuzz libzip zlib zstd)
  kasuri_source(${library})
endforeach()
set(made "${PROJECT_BINARY_DIR}/libraries")

# kasuri_unit(NAME FOLDER FILE...): adds the source NAME, which includes these files of FOLDER.
set(units "")
function(kasuri_unit name folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "#include \"${folder}/\\1\"\n" OUTPUT_VARIABLE lines)
  string(JOIN "" text ${lines})
  file(CONFIGURE OUTPUT "${made}/${name}" CONTENT "${text}" @ONLY)
  set(units ${units} "${made}/${name}" PARENT_SCOPE)
endfunction()

kasuri_unit(deflate.c "${zlib_source}" adler32.c crc32.c deflate.c trees.c zutil.c)
kasuri_unit(inflate.c "${zlib_source}" inflate.c)
kasuri_unit(inffast.c "${zlib_source}" inffast.c)
kasuri_unit(inftrees.c "${zlib_source}" inftrees.c)

kasuri_unit(zstd.c "${zstd_source}/lib" common/entropy_common.c common/error_private.c
  common/fse_decompress.c common/xxhash.c common/zstd_common.c decompress/huf_decompress.c
  decompress/zstd_ddict.c decompress/zstd_decompress.c decompress/zstd_decompress_block.c)

# libzip's own configuration runs some sixty checks, and its answers are the same for both systems.
set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
foreach(type INT8 UINT8 INT16 UINT16 INT32 UINT32 INT64 UINT64)
  string(TOLOWER "${type}_t" ZIP_${type}_T)
endforeach()
set(ZIP_STATIC ON)
configure_file("${libzip_source}/zipconf.h.in" "${made}/zipconf.h")
file(CONFIGURE OUTPUT "${made}/private/config.h" CONTENT [[
#define HAVE_STDBOOL_H
#define HAVE_STRCASECMP
#define HAVE_STRINGS_H
#define HAVE_UNISTD_H
#define HAVE_FSEEKO
#define HAVE_FTELLO
#define SIZEOF_OFF_T 8
#define _FILE_OFFSET_BITS 64
#ifdef _WIN32
#define HAVE__SNWPRINTF_S
#define HAVE_MEMCPY_S
#define HAVE_STRNCPY_S
#define HAVE_STRERROR_S
#else
#define HAVE_LOCALTIME_R
#endif
]])
execute_process(COMMAND "${CMAKE_COMMAND}" "-DPROJECT_SOURCE_DIR=${libzip_source}"
    -P "${libzip_source}/cmake/GenerateZipErrorStrings.cmake"
  WORKING_DIRECTORY "${made}/private" COMMAND_ERROR_IS_FATAL ANY)
configure_file("${made}/private/zip_err_str.c" "${made}/private/zip_errors.c" COPYONLY)

file(GLOB zip RELATIVE "${libzip_source}/lib" "${libzip_source}/lib/zip_*.c")
list(FILTER zip EXCLUDE REGEX "algorithm|crypto|winzip|pkware_|uwp|fdopen|version")
if(WIN32)
  list(FILTER zip EXCLUDE REGEX "unix|stdio|ansi")
else()
  list(FILTER zip EXCLUDE REGEX "win32")
endif()
kasuri_unit(zip.c "${libzip_source}/lib" ${zip} zip_source_pkware_decode.c)
kasuri_unit(zip_deflate.c "${libzip_source}/lib" zip_algorithm_deflate.c zip_source_pkware_encode.c)

kasuri_unit(subset.cpp "${harfbuzz_source}/src" harfbuzz-subset.cc)
# A subset keeps only outlines and their widths, and nothing is shaped. That spares most of the time.
set(spared AAT BITMAP BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY COLOR DRAW HINTING LAYOUT_UNUSED
  MATH META MMAP OT_FONT OT_SHAPE PAINT SHAPER STYLE SUBSET_LAYOUT UCD UNICODE_FUNCS VAR)
list(TRANSFORM spared PREPEND HB_NO_)

add_library(kasuri_exchange_libraries STATIC ${units} "${made}/private/zip_errors.c")
set_target_properties(kasuri_exchange_libraries PROPERTIES UNITY_BUILD OFF)
target_include_directories(kasuri_exchange_libraries SYSTEM
  PUBLIC "${zlib_source}" "${zstd_source}/lib" "${libzip_source}/lib" "${harfbuzz_source}/src"
    "${made}"
  PRIVATE "${made}/private")
target_compile_definitions(kasuri_exchange_libraries PRIVATE ${spared}
  ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0 ZSTD_TRACE=0 WIN32_LEAN_AND_MEAN)
target_compile_options(kasuri_exchange_libraries PRIVATE -w
  "$<IF:$<COMPILE_LANGUAGE:CXX>,-O0;-fno-exceptions;-fno-rtti,-O1>")
# Each template would be a section, and MinGW's tools take minutes over so many.
if(WIN32)
  set_source_files_properties("${made}/subset.cpp" PROPERTIES
    COMPILE_OPTIONS -fno-weak)
endif()
