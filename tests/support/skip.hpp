#pragma once

#include <string>

namespace kasuri::testing {

/// Notes that a test cannot run here. Unless another fails, the program then ends with the status
/// that ctest reports as skipped. Catch2 has its own way only from version 3.3.
void skip(const std::string& why);

bool was_skipped();

/// Whether the processor has AVX2. Where it has not, this is a skip.
bool has_avx2_or_skip();

}  // namespace kasuri::testing
