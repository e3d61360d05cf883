#include <algorithm>
#include <utility>

#include "runtime/game/next_level.hpp"
#include "runtime/player/player.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

void Player::play_music_of(const StoryCard& card) {
  if (!card.music.empty()) mixer.play_music(face().file(card.music));
}

void Player::tell_story(std::vector<std::size_t> cards, std::function<void()> then) {
  if (cards.empty()) return then();

  play_music_of(face().cards[cards.front()]);
  story_ = {std::move(cards), std::move(then), clock_};
  show(Screen::card);
}

void Player::next_card() {
  const Story told = std::move(story_);
  tell_story({told.cards.begin() + 1, told.cards.end()}, told.then);
}

void Player::skip_story() {
  const Story told = std::move(story_);
  for (const std::size_t card : told.cards) {
    play_music_of(face().cards[card]);
  }
  told.then();
}

std::vector<std::size_t> Player::closing_cards() const {
  std::vector<std::size_t> cards = face().cards_for(CardWhen::ending);
  const std::vector<std::size_t> credits = face().cards_for(CardWhen::credits);
  cards.insert(cards.end(), credits.begin(), credits.end());
  return cards;
}

const StoryCard& Player::shown_card() const {
  if (screen_ == Screen::card) return face().cards[story_.cards.front()];
  if (!game_) return face().card_for(CardWhen::title);
  if (screen_ == Screen::cleared) return face().card_for(CardWhen::level_clear);

  static const StoryCard blank;
  if (screen_ != Screen::ended || !game_->world().fault.empty()) return blank;
  return face().card_for(game_->world().outcome == Outcome::won ? CardWhen::victory
                                                                : CardWhen::game_over);
}

void Player::follow_menu() {
  const std::vector<MenuSetting>& menu = face().menu;
  for (std::size_t row = choices_.size(); row < menu.size(); ++row) {
    choices_.push_back(menu[row].first_choice());
  }
  choices_.resize(menu.size());

  std::string mode;
  for (std::size_t row = 0; row < menu.size(); ++row) {
    if (choices_[row] >= menu[row].choices.size()) choices_[row] = menu[row].first_choice();
    mode += "\n" + menu[row].counter + "=" + number_text(menu[row].choices[choices_[row]].value);
  }
  standing_ = scoreboard_.open(playlist_, options_.place, mode);
  place_.reset();
}

Start Player::with_choices(Start how) const {
  for (std::size_t row = 0; row < choices_.size(); ++row) {
    const MenuSetting& setting = face().menu[row];
    set_counter(how, setting.counter, setting.choices[choices_[row]].value);
  }
  return how;
}

Start Player::carried_on() const {
  return next_level_start(game_->stage(), game_->how(), game_->world(), face().carry);
}

void Player::preview(CardWhen when, std::size_t card) {
  constexpr double settled_seconds = 2;
  if (is_story(when)) {
    tell_story({card}, [this, when, card] { preview(when, card); });
    story_.since -= settled_seconds;
  } else if (when != CardWhen::title) {
    begin_game();
    World world = game_->world();
    world.outcome = when == CardWhen::game_over ? Outcome::lost : Outcome::won;
    game_->set_world(std::move(world));
    while (game_->seconds_over() < settled_seconds) {
      game_->advance(settled_seconds);
    }
    show(when == CardWhen::level_clear ? Screen::cleared : Screen::ended);
  }
}

}  // namespace kasuri
