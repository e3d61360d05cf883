#include "runtime/platform/window.hpp"
