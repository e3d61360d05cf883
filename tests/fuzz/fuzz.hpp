#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

#include "runtime/stage/stage.hpp"

namespace kasuri::fuzz {

// Each target takes any bytes. It returns, or it has found a fault.
void level(const std::string& bytes);
void library(const std::string& bytes);
void pack(const std::string& bytes);
void replay(const std::string& bytes);
void runs(const std::string& bytes);
void bulletml(const std::string& bytes);
void lbreakout(const std::string& bytes);
void tiled(const std::string& bytes);
void number(const std::string& bytes);
void aseprite(const std::string& bytes);
void gif(const std::string& bytes);
void json_sheet(const std::string& bytes);
void plain_sheet(const std::string& bytes);
void art_update(const std::string& bytes);
void picture(const std::string& bytes);
void sound(const std::string& bytes);
void font(const std::string& bytes);
void archive(const std::string& bytes);
void rewrite(const std::string& bytes);

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

/// Plays up to two seconds with changing input, and the end again from a copy of the world.
/// False if it gave up on a level whose ticks are slow.
bool play(const Stage& stage);

/// Plays a pattern and its bullets with no level around them. False if they used up their steps.
bool play_alone(const Pattern& pattern);

}  // namespace kasuri::fuzz
