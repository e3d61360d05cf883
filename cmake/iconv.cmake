# kasuri_add_iconv(TARGET)
#
# Gives TARGET <iconv.h>. That is the C library's, but on Windows, which has none: there musl's is
# compiled in, under names that cannot clash with an embedding program's own.
function(kasuri_add_iconv target)
  if(APPLE)
    target_link_libraries(${target} PRIVATE iconv)
  endif()
  if(NOT WIN32)
    return()
  endif()

  kasuri_source(musl)
  set(folder "${PROJECT_BINARY_DIR}/iconv")
  file(CONFIGURE OUTPUT "${folder}/iconv.h" CONTENT [[
#pragma once
#include <stddef.h>
#define iconv_open kasuri_iconv_open
#define iconv kasuri_iconv
#define iconv_close kasuri_iconv_close
#ifdef __cplusplus
extern "C" {
#endif
typedef void* iconv_t;
iconv_t iconv_open(const char* to, const char* from);
size_t iconv(iconv_t converter, char** in, size_t* in_left, char** out, size_t* out_left);
int iconv_close(iconv_t converter);
#ifdef __cplusplus
}
#endif
]])

  # Outside musl it has no locale to read or write UTF-8 with, so it is only asked for UCS-4.
  file(CONFIGURE OUTPUT "${folder}/locale_impl.h" CONTENT [[
#define locale_t int
#define CURRENT_LOCALE (int){0}
#define UTF8_LOCALE 0
#define mbrtowc(...) -1
#define wctomb(...) 0
]])

  set(sources "${musl_source}/src/locale/iconv.c" "${musl_source}/src/locale/iconv_close.c")
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PRIVATE "${folder}")
  set_source_files_properties(${sources} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
endfunction()
