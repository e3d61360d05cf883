#include "runtime/game/controls.hpp"
