# Included into the build that `scripts/test` runs. Optimising the editor's upper modules takes five
# minutes, and the tests spend little time in them.

function(kasuri_tune_tested_modules)
  foreach(module document tools exchange cli ui)
    target_compile_options(kasuri_${module} PRIVATE -Og)
  endforeach()
endfunction()

cmake_language(DEFER CALL kasuri_tune_tested_modules)
