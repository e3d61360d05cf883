# Included into the sanitizer build. Optimising takes long under the sanitizers, so only the modules
# that the tests spend their time in get it; and only those that read files guide the fuzzer.

function(kasuri_tune_sanitized_modules)
  foreach(module format check stage sim replay scene lab imgui)
    target_compile_options(kasuri_${module} PRIVATE -O1)
  endforeach()
  target_compile_options(kasuri_imgui PRIVATE -fno-sanitize=undefined)
  foreach(module format check exchange document)
    target_compile_options(kasuri_${module} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endfunction()

cmake_language(DEFER CALL kasuri_tune_sanitized_modules)
