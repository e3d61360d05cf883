#pragma once

#include <cstdint>

namespace kasuri {

/// What a batch of quads holds. A program that knows is much quicker where GL runs in software.
enum class QuadMix { shapes, pictures, both };

/// Compiles and links the program that draws such quads. Its attributes are those of Quad, in
/// fours and twos: box (0), turn (1), numbers (2), colour (3) and modes (4).
std::uint32_t make_quad_program(QuadMix mix);

}  // namespace kasuri
