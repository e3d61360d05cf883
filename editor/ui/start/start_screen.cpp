#include "editor/ui/start/start_screen.hpp"

#include "editor/document/object_edits.hpp"
#include "editor/document/templates.hpp"
#include "editor/exchange/project/project_files.hpp"
#include "editor/system/disk.hpp"
#include "editor/system/page.hpp"
#include "editor/ui/canvas/level_scene.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "runtime/game/dressing.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/library.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

using ui::px;

/// The pictures of a game's title screen.
DrawList title_picture(Pictures& pictures, const std::string& folder, const std::string& pack,
                       Vec2 size) {
  DrawList list;
  list.begin(size, {}, ui::scale());
  const Result<PackFile> file = load_pack(join_path(folder, pack));
  if (!file) return list;

  const Face face = face_of(file->pack);
  const StoryCard& title = face.card_for(CardWhen::title);
  const Assets assets = AssetLoader().load(face.assets, folder);
  const Rect box{{}, size};
  draw_image_in(list, pictures, assets, title.background, box, ImageFit::cropped);
  draw_image_in(list, pictures, assets, title.image, box.grown(-px(8)), ImageFit::whole);
  return list;
}

}  // namespace

DrawList card_picture(Pictures& pictures, const Level& level, const std::string& folder,
                      Vec2 size) {
  Document document(level);
  document.set_assets(load_assets(level, folder));
  const Settings settings = settings_of(level);

  DrawList list;
  list.begin(size, lens_to_fit(view_at(settings.field, 0), {{}, size}), ui::scale());
  draw_level_picture(list, pictures, document, settings);
  return list;
}

void draw_logo(ImDrawList& list, ImVec2 center, float radius) {
  const auto point = [&](float x, float y) {
    return ImVec2{center.x + x * radius, center.y + y * radius};
  };
  list.AddCircle(point(-0.12F, 0.12F), radius * 0.72F, ui::color::accent, 40, radius * 0.2F);
  list.AddCircleFilled(point(-0.12F, 0.12F), radius * 0.24F, IM_COL32_WHITE, 20);
  list.AddCircleFilled(point(0.62F, -0.62F), radius * 0.33F, IM_COL32(244, 114, 182, 255), 20);
}

void StartScreen::load_game(const std::string& folder) {
  for (const std::string& name : names_in(folder)) {
    if (extension_of(name) != pack_extension) continue;

    if (const Result<PackFile> file = load_pack(join_path(folder, name))) {
      const std::string levels = counted(file->pack.levels.size(), "level");
      games_.push_back({.title = file->pack.title,
                        .summary = levels + ", with a library, art, music and screens of its own",
                        .folder = folder,
                        .pack = name});
    }
  }
}

/// A sample opens as a copy, so that it stays as it came.
void StartScreen::open(const Card& card) {
  if (card.pack.empty()) {
    editor_.workspace.open_untitled(card.level, card.folder);
    return;
  }

  // In a browser, only what is in the home folder is listed, downloaded and guarded from other
  // tabs.
  const Result<std::string> copy = copy_project(
      card.folder, in_browser ? home_folder() : join_path(editor_.folders.state, "samples"));
  if (!copy) return editor_.messages.add(copy.error());

  open_any_file(editor_, join_path(*copy, card.pack));
  editor_.messages.add(Tone::info,
                       in_browser ? "This is a copy, in " + short_path(*copy)
                                  : "This is a copy. File > Save as gives it a folder of your own");
}

void StartScreen::load() {
  for (LevelTemplate& made : level_templates()) {
    templates_.push_back({made.title, made.summary, std::move(made.level)});
  }

  const std::string& folder = editor_.folders.samples;
  for (const FolderEntry& entry : list_folder(folder).entries) {
    if (entry.folder) load_game(join_path(folder, entry.name));
    if (entry.folder || extension_of(entry.name) != ".json") continue;

    if (const Result<LevelFile> file = load_level(join_path(folder, entry.name))) {
      const std::string& name = file->level.root["name"].text();
      samples_.push_back(
          {name.empty() ? stem_of(entry.name) : name, entry.name, flattened(file->level), folder});
    }
  }
}

void StartScreen::draw_side(float width) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  draw_logo(list, {at.x + px(17), at.y + px(16)}, px(17));
  ui::draw_text(list, {at.x + px(44), at.y + px(2)}, "Kasuri", ui::color::text, ui::Font::title);
  ImGui::Dummy({width, px(38)});
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  ui::paragraph(
      "Lay out levels, tune hitboxes and play at once: shooters, brick breakers and hybrids.");
  ImGui::Dummy({0, px(10)});

  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(9)});
  if (ui::button("New level", {.icon = Icon::add, .look = ui::Look::primary, .width = width}))
    editor_.commands.run("file.new");
  if (ui::button("New game…", {.icon = Icon::package,
                               .tooltip = "Levels in order, with a title screen and an ending",
                               .width = width})) {
    editor_.commands.run("pack.new");
  }
  if (ui::button("Open…", {.icon = Icon::open, .width = width})) editor_.commands.run("file.open");
  if (const Command* folder = editor_.commands.find("file.open_folder");
      folder != nullptr && ui::button(folder->label, {.icon = folder->icon, .width = width})) {
    editor_.commands.run(folder->id);
  }
  if (editor_.workspace.has_lost_work() &&
      ui::button("Recover unsaved work…", {.icon = Icon::history, .width = width})) {
    editor_.commands.run("file.recover");
  }
  ImGui::PopStyleVar();
  if (in_browser) {
    ui::paragraph(
        "Your projects are kept in this browser. Drop a folder or a zip here to bring one in, and "
        "use File > Download to keep a copy.",
        ui::color::faint);
  }

  ImGui::Dummy({0, px(16)});
  ui::heading("Recent");
  const std::vector<std::string> recent = editor_.workspace.recent_files();
  if (recent.empty())
    ui::paragraph(
        "Levels and games that you open or save are listed here. You can also drop a file on this "
        "window.",
        ui::color::faint);
  ImGui::PopTextWrapPos();

  for (std::size_t i = 0; i < std::min<std::size_t>(recent.size(), 8); ++i) {
    const ui::Scope scope(i);
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max{min.x + width, min.y + px(40)};
    if (ImGui::InvisibleButton("recent", {width, px(40)}))
      editor_.frames.defer([this, path = recent[i]] { open_any_file(editor_, path); });
    ui::record(name_of(recent[i]));
    ui::tooltip(recent[i]);

    if (ImGui::IsItemHovered()) list.AddRectFilled(min, max, ui::color::raised, px(6));
    ui::draw_icon(list, {min.x + px(15), min.y + px(20)}, Icon::file, ui::color::dim);
    ui::draw_text_in(list, {min.x + px(32), min.y + px(3)}, {max.x - px(6), min.y + px(21)},
                     name_of(recent[i]));
    ui::draw_text_in(list, {min.x + px(32), min.y + px(20)}, {max.x - px(6), max.y - px(3)},
                     short_path(folder_of(recent[i])), ui::color::faint, ui::Font::small);
  }
}

void StartScreen::draw_card(Card& card, ImVec2 size) {
  const ui::Scope scope(card.summary);
  if (ImGui::InvisibleButton("card", size)) editor_.frames.defer([this, card] { open(card); });
  ui::record(card.title);
  if (!ImGui::IsItemVisible()) return;

  const Vec2 picture{size.x, size.y - px(50)};
  if (card.picture_size != picture) {
    card.picture_size = picture;
    card.picture = editor_.thumbnails.render(
        "card " + card.summary,
        card.pack.empty() ? card_picture(editor_.pictures, card.level, card.folder, picture)
                          : title_picture(editor_.pictures, card.folder, card.pack, picture),
        {0, 0, 0, 255});
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const float words = max.y - px(50);
  const bool hovered = ImGui::IsItemHovered();
  list.AddRectFilled(min, max, hovered ? ui::color::control : ui::color::raised, px(8));
  list.AddImageRounded(card.picture, min, {max.x, words}, {0, 0}, {1, 1}, IM_COL32_WHITE, px(8),
                       ImDrawFlags_RoundCornersTop);
  list.AddRect(min, max, hovered ? ui::color::accent : ui::color::border, px(8));
  if (card.pack.empty() && card.level.objects.empty())
    ui::draw_icon(list, {(min.x + max.x) / 2, (min.y + words) / 2}, Icon::add, ui::color::dim);

  ui::draw_text_in(list, {min.x + px(11), words + px(7)}, {max.x - px(8), words + px(26)},
                   card.title, ui::color::text, ui::Font::strong);
  ui::draw_text_in(list, {min.x + px(11), words + px(25)}, {max.x - px(8), max.y - px(7)},
                   card.summary, ui::color::dim, ui::Font::small);
}

void StartScreen::draw_cards(std::string_view title, std::string_view note,
                             std::vector<Card>& cards, float width) {
  if (cards.empty()) return;

  const ui::Scope scope(title);
  ui::heading(title);
  ImGui::SameLine(0, px(10));
  ui::label(ui::elided(note, width - px(90)), ui::color::faint);

  const float gap = px(14);
  const std::size_t columns =
      std::max<std::size_t>(static_cast<std::size_t>((width + gap) / px(156)), 1);
  const float card_width = std::floor((width + gap) / static_cast<float>(columns)) - gap;
  ImGui::Spacing();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  for (std::size_t i = 0; i < cards.size(); ++i) {
    if (!cards[i].pack.empty()) {
      draw_card(cards[i], {width, px(180)});
      continue;
    }
    if (i % columns != 0) ImGui::SameLine();
    draw_card(cards[i], {card_width, std::round(card_width * 1.05F) + px(50)});
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({0, px(8)});
}

void StartScreen::draw() {
  if (templates_.empty()) load();

  const float room = ImGui::GetContentRegionAvail().x;
  const bool narrow = room < px(900);
  const float width = std::clamp(room - px(narrow ? 40 : 96), px(300), px(1320));
  const float side = px(narrow ? 170 : 260);
  const float between = px(narrow ? 24 : 56);
  const ImVec2 origin{std::max(std::round((room - width) / 2), 0.0F), px(narrow ? 20 : 44)};

  ImGui::SetCursorPos(origin);
  ImGui::BeginGroup();
  draw_side(side);
  ImGui::EndGroup();

  ImGui::SetCursorPos({origin.x + side + between, origin.y});
  ImGui::BeginGroup();
  draw_cards("A whole game", "Open a copy, and press F5 to play it", games_,
             width - side - between);
  draw_cards("Templates", "Start a level of your own", templates_, width - side - between);
  draw_cards("Samples", "Open a copy, and press F5 to play it", samples_, width - side - between);
  ImGui::EndGroup();
}

}  // namespace kasuri
