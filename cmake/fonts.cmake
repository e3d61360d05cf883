# Finds the fonts that go into a package for a system that lacks them, and names Debian's packages
# of them, which have their licences.
function(kasuri_fonts files packages)
  set(fonts "")
  foreach(name Inter-Regular.otf Inter-SemiBold.otf VL-PGothic-Regular.ttf wqy-microhei.ttc
      fontawesome-webfont.ttf)
    file(GLOB_RECURSE found "/usr/share/fonts/${name}" "/usr/local/share/fonts/${name}")
    if(NOT found)
      message(FATAL_ERROR "The font ${name} is not installed. See docs/installing.md.")
    endif()
    list(GET found 0 font)
    list(APPEND fonts "${font}")
  endforeach()
  set(${files} "${fonts}" PARENT_SCOPE)
  set(${packages} fonts-inter fonts-vlgothic fonts-wqy-microhei fonts-font-awesome PARENT_SCOPE)
endfunction()
