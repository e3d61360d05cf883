#pragma once

namespace kasuri {

/// How far a weapon or a bullet has come in a BulletML pattern.
struct PatternRun {};

}  // namespace kasuri
