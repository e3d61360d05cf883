# Libraries that are built from source, so that every system has the same version of them.

# kasuri_pin(NAME VERSION version LICENCE file DEBIAN path sha256 MAKERS url sha256)
#
# DEBIAN is the source package's archive, below pool/main of a mirror. Take it from a stable
# release, whose files stay where they are. MAKERS is the same version, for other systems.
function(kasuri_pin name)
  set_property(GLOBAL PROPERTY kasuri_pin_${name} ${ARGN})
endfunction()

kasuri_pin(glfw VERSION 3.4 LICENCE LICENSE.md
  DEBIAN g/glfw3/glfw3_3.4.orig.tar.gz
    c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01
  MAKERS https://github.com/glfw/glfw/archive/refs/tags/3.4.tar.gz
    c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01)

kasuri_pin(imgui VERSION 1.90.1 LICENCE LICENSE.txt
  DEBIAN i/imgui/imgui_1.90.1+ds.orig.tar.xz
    ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c
  MAKERS https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz
    21dcc985bb2ae8fe48047c86135dbc438d6980a8f2e08babbda5be820592f282)

# The cache is outside the build folder, so that all of a user's builds share one download.
if(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
  set(cache "$ENV{XDG_CACHE_HOME}/kasuri/sources")
elseif(IS_DIRECTORY "$ENV{HOME}")
  set(cache "$ENV{HOME}/.cache/kasuri/sources")
else()
  set(cache "${PROJECT_BINARY_DIR}/sources")
endif()
set(KASURI_SOURCE_CACHE "${cache}" CACHE PATH "Where the sources of libraries are kept")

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
# one in the cache, which is downloaded the first time. Its licence is noted for write_notices().
function(kasuri_source name)
  get_property(pin GLOBAL PROPERTY kasuri_pin_${name})
  cmake_parse_arguments(pin "" "VERSION;LICENCE" "DEBIAN;MAKERS" ${pin})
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
      file(GLOB top "${work}/unpacked/*")
      file(RENAME "${top}" "${folder}")
      file(REMOVE_RECURSE "${work}")
    endif()
  endif()

  if(NOT EXISTS "${folder}/${pin_LICENCE}")
    message(FATAL_ERROR "${folder} is not the source of ${name}: it has no ${pin_LICENCE}.")
  endif()
  set_property(GLOBAL PROPERTY kasuri_licence_${name} "${folder}/${pin_LICENCE}")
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
