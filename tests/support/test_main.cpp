#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include "tests/support/skip.hpp"

int main(int argc, char** argv) {
  // A status may be a count of failures, which must not be taken for the one that means a skip.
  if (Catch::Session().run(argc, argv) != 0) return 1;
  return kasuri::testing::was_skipped() ? KASURI_SKIPPED : 0;
}
