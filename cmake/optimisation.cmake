# How a Release build is divided into units, and how far each is optimised.
#
# Every unit parses the headers again and compiles the same templates again, which takes as long as
# a thousand lines of our own. So a module is one unit, unless that would take most of a minute to
# compile after an edit. What play and large files spend their time in has -O2; what works on each
# object or pixel in the editor has -O1; and the rest has -Og, which is the quickest to compile.
# tests/bench/build times the whole.

get_property(modules GLOBAL PROPERTY kasuri_modules)
set_target_properties(${modules} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

set(options "")

# Only what CLI11 throws is ever caught, in two files that ask for exceptions again. So no time is
# spent on compiling code that would clean up after others.
if(NOT EMSCRIPTEN)
  list(APPEND options -fno-exceptions -funwind-tables)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC then collects its garbage less often.
  list(APPEND options --param=ggc-min-heapsize=262144)
  # It would make one vector of a Vec2 argument by way of memory, which stalls the processor.
  list(APPEND options -fno-tree-slp-vectorize)
endif()
foreach(module IN LISTS modules)
  target_compile_options(${module} PRIVATE ${options})
endforeach()

# kasuri_optimise(LEVEL MODULE...)
function(kasuri_optimise level)
  foreach(module IN LISTS ARGN)
    target_compile_options(kasuri_${module} PRIVATE ${level})
  endforeach()
endfunction()

# kasuri_own_unit(MODULE NAME LEVEL PATTERN...)
#
# Compiles some of a module as a unit of its own. A pattern matches a file's name without .cpp or,
# if it ends in /, a folder's. A file that has settings of its own is left as it is.
function(kasuri_own_unit module name level)
  set(target kasuri_${module})
  get_target_property(sources ${target} SOURCES)
  list(TRANSFORM ARGN REPLACE "/$" "/.+")
  list(JOIN ARGN "|" patterns)

  set(text "")
  foreach(source IN LISTS sources)
    set(settings "")
    foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS HEADER_FILE_ONLY
        SKIP_UNITY_BUILD_INCLUSION)
      get_property(value SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY ${property})
      string(APPEND settings "${value}")
    endforeach()

    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
    if(settings STREQUAL "" AND path MATCHES "/(${patterns})\\.cpp$")
      string(APPEND text "#include \"${source}\"\n")
      set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY HEADER_FILE_ONLY ON)
    endif()
  endforeach()

  set(unit "${PROJECT_BINARY_DIR}/units/${module}_${name}${level}.cpp")
  file(CONFIGURE OUTPUT "${unit}" CONTENT "@text@" @ONLY)
  target_sources(${target} PRIVATE "${unit}")
  set_property(SOURCE "${unit}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS ${level})
endfunction()

# The player for Windows is optimised throughout. That for the web is as small as can be, but for
# what each frame runs.
if(KASURI_TEMPLATE AND EMSCRIPTEN)
  kasuri_own_unit(format geometry -O2 geometry/ pose)
  kasuri_own_unit(sim contacts -O2 broad/ contact/)
  kasuri_optimise(-Os sim scene game platform)
elseif(NOT KASURI_TEMPLATE)
  kasuri_own_unit(format geometry -O2 geometry/)
  kasuri_own_unit(format tables -Og [a-z]+_fields choices face schema starter upgrade upgrade_text
    pack_file library_file assets disk_calls_posix file_swap files files_read folder_lock_desktop
    native_path output paths)
  kasuri_own_unit(stage design -Og design/)
  kasuri_own_unit(sim contacts -O2 broad/ contact/)

  # Of the copies of a template, the linker keeps the first, so it is given the quick ones first.
  foreach(module format check stage sim)
    target_link_options(kasuri_${module} INTERFACE
      "$<BUILD_INTERFACE:$<FILTER:$<TARGET_OBJECTS:kasuri_${module}>,EXCLUDE,-Og[.]cpp>>")
  endforeach()

  if(TARGET kasuri_player)
    kasuri_optimise(-O1 platform)
    kasuri_optimise(-Og resources player)
    set_property(SOURCE "${PROJECT_SOURCE_DIR}/runtime/media/sound_file.cpp"
      TARGET_DIRECTORY kasuri_media APPEND PROPERTY COMPILE_OPTIONS -O1)
  endif()
endif()

if(KASURI_EDITOR)
  kasuri_optimise(-O1 fit tools imgui)
  kasuri_optimise(-Og editor_system document lab exchange cli ui)

  kasuri_own_unit(lab play -O2 bots/ bot heat_map marks near_miss prediction recording track trial)
  kasuri_own_unit(document objects -O1 arrange clipboard document edited entries formation hiding
    layout logic_names naming object_[a-z]+ selection stage_marks tuning turning types)
  kasuri_own_unit(exchange readers -O1 aseprite/ gif/ plain_sheet/ tiled/)
  kasuri_own_unit(ui forms -Og collisions/ forms/ inspector/ kit/ level_settings/ logic/)
  kasuri_own_unit(ui play -Og lab/ playtest/ stage/)
  kasuri_own_unit(ui project -Og assets/ export/ import/ libraries/ project/ workbench/)
endif()
