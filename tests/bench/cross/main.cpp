#include "../sim/parts.hpp"

// The part of sim_bench that is also built for the web and for Windows.

int main() {
  namespace bench = kasuri::bench;
  return bench::compare_with_chipmunk({bench::danmaku(1), bench::crowd(1)}) ? 0 : 1;
}
