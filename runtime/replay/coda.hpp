#pragma once

namespace kasuri {

/// When a run that ended is played again under another level, it goes on this much longer with
/// nothing pressed. Otherwise a hit, or a win, that merely comes a tick later would not count.
constexpr int coda_ticks = 30;

}  // namespace kasuri
