# Libraries that are built from source, so that every system has the same version of them.

# kasuri_pin(NAME VERSION version LICENCE file... [HEADERS folder...]
#            DEBIAN path sha256 MAKERS url sha256)
#
# DEBIAN is the source package's archive, below pool/main of a mirror. Take it from a stable
# release, whose files stay where they are. MAKERS is the same version, for other systems. Where the
# two are laid out differently, LICENCE and HEADERS name the place in each.
function(kasuri_pin name)
  set_property(GLOBAL PROPERTY kasuri_pin_${name} ${ARGN})
endfunction()

# Only the benchmarks use these two.
kasuri_pin(box2d VERSION 2.4.1 LICENCE LICENSE
  DEBIAN b/box2d/box2d_2.4.1.orig.tar.gz
    d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2
  MAKERS https://github.com/erincatto/box2d/archive/refs/tags/v2.4.1.tar.gz
    d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2)

kasuri_pin(chipmunk VERSION 7.0.3 LICENCE LICENSE.txt
  DEBIAN c/chipmunk/chipmunk_7.0.3.orig.tar.gz
    1e6f093812d6130e45bdf4cb80280cb3c93d1e1833d8cf989d554d7963b7899a
  MAKERS https://github.com/slembcke/Chipmunk2D/archive/refs/tags/Chipmunk-7.0.3.tar.gz
    1e6f093812d6130e45bdf4cb80280cb3c93d1e1833d8cf989d554d7963b7899a)

kasuri_pin(fast_float VERSION 8.0.0 LICENCE LICENSE-MIT HEADERS include/fast_float
  DEBIAN f/fast-float/fast-float_8.0.0.orig.tar.gz
    f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d
  MAKERS https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.0.tar.gz
    f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d)

kasuri_pin(glfw VERSION 3.4 LICENCE LICENSE.md
  DEBIAN g/glfw3/glfw3_3.4.orig.tar.gz
    c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01
  MAKERS https://github.com/glfw/glfw/archive/refs/tags/3.4.tar.gz
    c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01)

kasuri_pin(harfbuzz VERSION 10.2.0 LICENCE COPYING
  DEBIAN h/harfbuzz/harfbuzz_10.2.0.orig.tar.xz
    620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227
  MAKERS https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz
    620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227)

kasuri_pin(imgui VERSION 1.90.1 LICENCE LICENSE.txt
  DEBIAN i/imgui/imgui_1.90.1+ds.orig.tar.xz
    ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c
  MAKERS https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz
    21dcc985bb2ae8fe48047c86135dbc438d6980a8f2e08babbda5be820592f282)

kasuri_pin(libzip VERSION 1.11.3 LICENCE LICENSE
  DEBIAN libz/libzip/libzip_1.11.3.orig.tar.xz
    9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b
  MAKERS https://github.com/nih-at/libzip/releases/download/v1.11.3/libzip-1.11.3.tar.xz
    9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b)

kasuri_pin(miniaudio VERSION 0.11.22 LICENCE LICENSE HEADERS .
  DEBIAN m/miniaudio/miniaudio_0.11.22+dfsg.orig.tar.gz
    c16866ce5071744f60874f9b0e0c2dbee2dfea96ac2c43a06a02cd1df23a019c
  MAKERS https://github.com/mackron/miniaudio/archive/refs/tags/0.11.22.tar.gz
    bcb07bfb27e6fa94d34da73ba2d5642d4940b208ec2a660dbf4e52e6b7cd492f)

kasuri_pin(musl VERSION 1.2.5 LICENCE COPYRIGHT
  DEBIAN m/musl/musl_1.2.5.orig.tar.gz
    a9a118bbe84d8764da0ea0d28b3ab3fae8477fc7e4085d90102b8596fc7c75e4
  MAKERS https://musl.libc.org/releases/musl-1.2.5.tar.gz
    a9a118bbe84d8764da0ea0d28b3ab3fae8477fc7e4085d90102b8596fc7c75e4)

kasuri_pin(pugixml VERSION 1.14 LICENCE LICENSE.md HEADERS src
  DEBIAN p/pugixml/pugixml_1.14.orig.tar.gz
    610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e
  MAKERS https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz
    610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e)

# Some mirrors lack this source package, but the binary one holds the same headers.
kasuri_pin(utfcpp VERSION 4.0.5 LICENCE LICENSE share/doc/libutfcpp-dev/copyright
  HEADERS source include/utf8cpp
  DEBIAN u/utfcpp/libutfcpp-dev_4.0.5-1_all.deb
    f488b670983255092e1ea7f859a99ff07d63da1c179c3fa00f6bbf047bd91a77
  MAKERS https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz
    ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf)

kasuri_pin(zlib VERSION 1.3.1 LICENCE LICENSE
  DEBIAN z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz
    60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  MAKERS https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)

kasuri_pin(zstd VERSION 1.5.7 LICENCE LICENSE
  DEBIAN libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz
    0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
  MAKERS https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
    eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)

# The cache is outside the build folder, so that all of a user's builds share one download.
if(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
  set(cache "$ENV{XDG_CACHE_HOME}/kasuri/sources")
elseif(IS_DIRECTORY "$ENV{HOME}")
  set(cache "$ENV{HOME}/.cache/kasuri/sources")
else()
  set(cache "${PROJECT_BINARY_DIR}/sources")
endif()
set(KASURI_SOURCE_CACHE "${cache}" CACHE PATH "Where the sources of libraries are kept")

# Under a folder of their own, these headers cannot be taken for an embedding program's copies.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/pinned")
add_library(kasuri_pinned_headers INTERFACE IMPORTED)
target_include_directories(kasuri_pinned_headers INTERFACE "${PROJECT_BINARY_DIR}/include")

# The Debian mirrors in this machine's settings, if it has any.
function(kasuri_debian_mirrors result)
  set(ask apt-get indextargets --format "$(REPO_URI)")
  execute_process(COMMAND ${ask} "Label: Debian" OUTPUT_VARIABLE mirrors ERROR_QUIET)
  if(NOT mirrors AND EXISTS /etc/debian_version)
    # Labels come from apt's lists, which container images often delete.
    cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_CODENAME)
    execute_process(COMMAND ${ask} --no-release-info "Release: ${release}" "Component: main"
      OUTPUT_VARIABLE mirrors ERROR_QUIET)
  endif()
  string(REGEX MATCHALL "[^\n]+" mirrors "${mirrors}")
  list(REMOVE_DUPLICATES mirrors)
  set(${result} "${mirrors}" PARENT_SCOPE)
endfunction()

# Downloads a pinned archive to FILE. Sets `failures` to what went wrong, or to nothing.
function(kasuri_download file debian_path debian_hash makers_url makers_hash)
  set(failures "" PARENT_SCOPE)
  set(log "")

  # apt downloads through the machine's own proxy and transports, and needs no root to do it.
  kasuri_debian_mirrors(mirrors)
  foreach(mirror IN LISTS mirrors)
    execute_process(COMMAND /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User=root
        download-file "${mirror}pool/main/${debian_path}" "${file}" "SHA256:${debian_hash}"
      RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE why)
    if(NOT failed)
      return()
    endif()
    string(APPEND log "${why}")
  endforeach()

  file(DOWNLOAD "${makers_url}" "${file}" TLS_VERIFY ON INACTIVITY_TIMEOUT 60 STATUS status)
  list(POP_FRONT status failed why)
  if(NOT failed)
    file(SHA256 "${file}" hash)
    if(hash STREQUAL makers_hash)
      return()
    endif()
    set(why "its SHA-256 is ${hash}, but must be ${makers_hash}")
  endif()
  set(failures "${log}${makers_url}: ${why}" PARENT_SCOPE)
endfunction()

# kasuri_source(NAME)
#
# Sets NAME_source to the folder of a pinned library: KASURI_<NAME>_SOURCE if that is given, or else
# one in the cache, which is downloaded the first time. Its licence is noted for write_notices(),
# and its HEADERS appear as <pinned/NAME/...> to targets that use kasuri_pinned_headers.
function(kasuri_source name)
  get_property(pin GLOBAL PROPERTY kasuri_pin_${name})
  cmake_parse_arguments(pin "" "VERSION" "LICENCE;HEADERS;DEBIAN;MAKERS" ${pin})
  string(TOUPPER "KASURI_${name}_SOURCE" option)
  set(${option} "" CACHE PATH "A copy of ${name} ${pin_VERSION}; empty to download it")

  set(folder "${${option}}")
  if(NOT folder)
    set(folder "${KASURI_SOURCE_CACHE}/${name}-${pin_VERSION}")
  endif()

  # The folder appears in one step, so it is whole if it is there. Of several builds that find it
  # missing at once, the first to take the lock downloads it.
  if(NOT ${option} AND NOT EXISTS "${folder}")
    file(LOCK "${folder}.lock" GUARD FUNCTION)
    if(NOT EXISTS "${folder}")
      message(STATUS "Downloading ${name} ${pin_VERSION}")
      set(work "${folder}.partial")
      file(REMOVE_RECURSE "${work}")
      file(MAKE_DIRECTORY "${work}")
      kasuri_download("${work}/archive" ${pin_DEBIAN} ${pin_MAKERS})
      if(failures)
        message(FATAL_ERROR "Could not download ${name} ${pin_VERSION}:\n${failures}\n"
          "To build without a network, unpack that version and give its folder as -D${option}.")
      endif()

      file(ARCHIVE_EXTRACT INPUT "${work}/archive" DESTINATION "${work}/unpacked")
      if(EXISTS "${work}/unpacked/debian-binary")
        file(RENAME "${work}/unpacked" "${work}/package")
        file(ARCHIVE_EXTRACT INPUT "${work}/package/data.tar.xz" DESTINATION "${work}/unpacked")
      endif()
      file(GLOB top "${work}/unpacked/*")
      file(RENAME "${top}" "${folder}")
      file(REMOVE_RECURSE "${work}")
    endif()
  endif()

  set(licence "")
  foreach(file headers IN ZIP_LISTS pin_LICENCE pin_HEADERS)
    if(EXISTS "${folder}/${file}")
      set(licence "${folder}/${file}")
      if(headers)
        file(CREATE_LINK "${folder}/${headers}" "${PROJECT_BINARY_DIR}/include/pinned/${name}"
          SYMBOLIC)
      endif()
    endif()
  endforeach()
  if(NOT licence)
    message(FATAL_ERROR "${folder} is not the source of ${name}, since its licence is not there.")
  endif()
  set_property(GLOBAL PROPERTY kasuri_licence_${name} "${licence}")
  set(${name}_source "${folder}" PARENT_SCOPE)
endfunction()

# Sets RESULT to the SOURCES that write_notices() takes, for those of these libraries that are used.
function(kasuri_source_licences result)
  set(licences "")
  foreach(name IN LISTS ARGN)
    get_property(licence GLOBAL PROPERTY kasuri_licence_${name})
    if(licence)
      list(APPEND licences ${name} "${licence}")
    endif()
  endforeach()
  set(${result} "${licences}" PARENT_SCOPE)
endfunction()
