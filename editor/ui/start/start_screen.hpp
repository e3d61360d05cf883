#pragma once

#include <imgui.h>

#include <string>
#include <vector>

#include "runtime/scene/pictures.hpp"
#include "shared/level/level.hpp"

namespace kasuri {

struct Editor;

/// What shows while no level does: recent files, templates and samples.
class StartScreen {
 public:
  explicit StartScreen(Editor& editor) : editor_(editor) {}

  void draw();

 private:
  struct Card {
    std::string title;
    std::string summary;
    Level level;
    std::string folder;
    std::string pack;  ///< The file in `folder`, if it is for a whole game and not for `level`.
    ImTextureID picture{};
    Vec2 picture_size;
  };

  void load();
  void load_game(const std::string& folder);
  void open(const Card& card);
  void draw_side(float width);
  void draw_cards(std::string_view title, std::string_view note, std::vector<Card>& cards,
                  float width);
  void draw_card(Card& card, ImVec2 size);

  Editor& editor_;
  std::vector<Card> games_;
  std::vector<Card> templates_;
  std::vector<Card> samples_;
};

/// What a player first sees of a level in `folder`.
DrawList card_picture(Pictures& pictures, const Level& level, const std::string& folder, Vec2 size);

/// A hitbox, and a bullet that grazes it.
void draw_logo(ImDrawList& list, ImVec2 center, float radius);

}  // namespace kasuri
