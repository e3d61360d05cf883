#include "tests/support/skip.hpp"

#include <cstdio>

namespace kasuri::testing {
namespace {

bool any_skipped = false;

}  // namespace

void skip(const std::string& why) {
  std::fprintf(stderr, "Skipped: %s\n", why.c_str());
  any_skipped = true;
}

bool was_skipped() {
  return any_skipped;
}

bool has_avx2_or_skip() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return true;
#endif
  skip("this processor has no AVX2");
  return false;
}

}  // namespace kasuri::testing
