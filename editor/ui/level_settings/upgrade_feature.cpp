#include "editor/ui/level_settings/upgrade_feature.hpp"

#include <fmt/core.h>

#include <utility>

#include "editor/document/upgrading.hpp"
#include "editor/ui/editor.hpp"
#include "shared/level/upgrade.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_notes_shown = 6;

std::string listed_notes(const std::vector<std::string>& notes) {
  if (notes.empty()) return "The newer rules are not known to play this level differently.";

  std::string text = "What changes:";
  for (std::size_t i = 0; i < std::min(notes.size(), most_notes_shown); ++i) {
    text += fmt::format("\n\n\u2022 {}.", notes[i]);
  }
  if (notes.size() > most_notes_shown) {
    text += fmt::format("\n\nAnd {} more, which kasuri upgrade --check lists.",
                        notes.size() - most_notes_shown);
  }
  return text;
}

class UpgradeFeature final : public Feature {
 public:
  explicit UpgradeFeature(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override {
    return {{.id = "level.upgrade",
             .label = fmt::format("Upgrade to rules {}\u2026", level_rules),
             .menu = Menu::level,
             .order = 600,
             .icon = Icon::wand,
             .help = "Mends the faults of older rules, and allows the newest keys",
             .enabled = [this] { return can_upgrade(editor_.document()->level()); },
             .run = [this] { offer(*editor_.document(), {}); }}};
  }

  void update() override {
    const Document* document = editor_.document();
    if (document == nullptr || !document->is_just_edited()) return;

    const std::pair state(document->id(), document->revision());
    if (std::exchange(seen_, state) == state) return;

    const std::vector<Place> keys = keys_needing_upgrade(*document);
    if (!keys.empty()) offer(*document, keys);
  }

 private:
  void offer(const Document& document, const std::vector<Place>& keys) {
    const std::string name = fmt::format("Upgrade to rules {}", level_rules);
    std::string text =
        listed_notes(upgrade_notes(document, keys)) +
        "\n\nReplays that are saved keep their own rules. Undo takes the upgrade back.";
    Question::Answer refusal{"Cancel"};
    if (!keys.empty()) {
      text = fmt::format("{} needs format {} and rules {}, and this level is older.\n\n{}",
                         in_quotes(keys.front().steps.back().key), level_format, level_rules, text);
      refusal = {"Undo the edit", [this] { editor_.document()->undo(); }};
    }

    const auto upgrade = [this, name, keys] {
      Document& same = *editor_.document();
      Level newest = upgraded(same.level(), keys).level;
      if (keys.empty()) {
        same.apply(name, std::move(newest));
        return;
      }

      // The edit and its upgrade are one step, since the edit means nothing alone.
      const std::string both = fmt::format("{}, and upgrade", same.history().back().name);
      const Selection selection = same.selection();
      same.undo();
      same.apply(both, std::move(newest), selection);
    };

    // Either answer may undo the last edit, so no other may come after it.
    const Tie unedited(
        [&document, tie = editor_.workspace.tie_to_level(), revision = document.revision()] {
          return tie.holds() && document.revision() == revision;
        });
    editor_.dialogs.ask({name + "?", std::move(text), {{"Upgrade", upgrade}, std::move(refusal)}},
                        unedited);
  }

  Editor& editor_;
  std::pair<std::uint64_t, std::uint64_t> seen_;  ///< A document and its revision.
};

}  // namespace

std::unique_ptr<Feature> make_upgrade_feature(Editor& editor) {
  return std::make_unique<UpgradeFeature>(editor);
}

}  // namespace kasuri
