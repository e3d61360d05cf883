# Included into the embedded build. Only what decides play needs the daring optimisation.

function(kasuri_tune_embedded_modules)
  foreach(module media scene game fit lab)
    if(TARGET kasuri_${module})
      target_compile_options(kasuri_${module} PRIVATE -O0)
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL kasuri_tune_embedded_modules)
