foreach(library fast_float pugixml utfcpp)
  kasuri_source(${library})
endforeach()

kasuri_module(kasuri_format FOLDERS shared/text shared/geometry shared/level shared/format
  USES kasuri_basics
  PRIVATELY "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>"
    "$<BUILD_INTERFACE:kasuri_pinned_headers>")
# The libraries' namespaces are renamed, so that a program which embeds the runtime can link other
# versions of them.
target_compile_definitions(kasuri_format PRIVATE
  fast_float=kasuri_fast_float pugi=kasuri_pugi utf8=kasuri_utf8
  PUGIXML_HEADER_ONLY PUGIXML_COMPACT PUGIXML_NO_XPATH PUGIXML_NO_STL PUGIXML_NO_EXCEPTIONS)
kasuri_add_iconv(kasuri_format)

kasuri_module(kasuri_check FOLDERS shared/pattern shared/check USES kasuri_format)

# The JSON lexer is most of the time that a large level takes to load, and gains from more inlining.
set_source_files_properties(format/json_read.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>")
