#include "editor/ui/log/message_log.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/system/disk.hpp"
#include "editor/ui/kit/widgets.hpp"

namespace kasuri {

Icon icon_of(Tone tone) {
  constexpr std::array icons{Icon::info, Icon::check, Icon::warning, Icon::error};
  return icons[static_cast<std::size_t>(tone)];
}

ImU32 color_of(Tone tone) {
  constexpr std::array colors{ui::color::dim, ui::color::success, ui::color::warning,
                              ui::color::error};
  return colors[static_cast<std::size_t>(tone)];
}

void MessageLog::add(Tone tone, std::string text, std::string id) {
  constexpr std::size_t most_messages = 500;
  if (messages_.size() >= most_messages) {
    const auto read = std::ranges::find(messages_, false, &Message::unread);
    messages_.erase(read == messages_.end() ? messages_.begin() : read);
  }

  for (Message& message : messages_) {
    if (message.text == text) message.unread = false;
  }
  messages_.push_back({tone, std::move(text), std::move(id), time_text("%H:%M:%S"),
                       tone >= Tone::warning, tone == Tone::error, std::nullopt});
  grew_ = true;
  frames_.redraw();
}

void MessageLog::add_lasting(Tone tone, std::string text, std::string id) {
  add(tone, std::move(text), std::move(id));
  messages_.back().lasts = true;
}

void MessageLog::add(const Problem& problem) {
  add_lasting(problem.severity == Severity::error ? Tone::error : Tone::warning,
              problem.file.empty() ? problem.message : describe(problem));
}

void MessageLog::follow(LevelState front) {
  if (std::exchange(front_, front) != front) frames_.redraw();
  for (Message& message : messages_) {
    if (!message.about) message.about = front;
  }
}

bool MessageLog::shows(const Message& message) const {
  return message.unread && (message.lasts || message.about.value_or(front_) == front_);
}

const MessageLog::Message* MessageLog::latest() const {
  const bool holds = !messages_.empty() && messages_.back().about.value_or(front_) == front_;
  return holds ? &messages_.back() : nullptr;
}

void MessageLog::withdraw(std::string_view id) {
  for (Message& message : messages_) {
    if (message.id == id) message.unread = false;
  }
}

Panel MessageLog::panel() {
  return {.id = "log", .title = "Log", .icon = Icon::list, .order = 900, .draw = [this] {
            draw_all();
          }};
}

void MessageLog::draw_all() {
  if (messages_.empty()) {
    ui::empty_state(Icon::list, "Nothing yet", "Opening, saving and errors are noted here.");
    return;
  }

  for (std::size_t i = 0; i < messages_.size(); ++i) {
    const Message& message = messages_[i];
    const ui::Scope scope(i);
    ui::label(message.time, ui::color::faint);
    ImGui::SameLine(ui::px(76));
    ui::icon(icon_of(message.tone), color_of(message.tone));
    ImGui::SameLine();
    ui::paragraph(message.text, ui::color::text);

    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("message");
    if (ui::begin_popup("message")) {
      if (ui::menu_item("Copy", {.icon = Icon::copy}))
        ImGui::SetClipboardText(message.text.c_str());
      ImGui::EndPopup();
    }
  }
  if (std::exchange(grew_, false)) ImGui::SetScrollHereY(1);
}

void MessageLog::draw_unread(Rect area) {
  const auto unread = std::ranges::count_if(messages_, [this](auto& it) { return shows(it); });
  if (unread == 0) return;

  const auto width = static_cast<float>(area.size().x) - ui::px(12);
  ImGui::SetNextWindowPos(ui::to_im(area.grown(-ui::px(6)).max), ImGuiCond_Always, {1, 1});
  ImGui::SetNextWindowSizeConstraints({width, 0},
                                      {width, static_cast<float>(area.size().y) * 0.45F});
  ImGui::Begin("##unread", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);

  if (unread > 1 && ui::button(fmt::format("Dismiss all {}", unread), {.look = ui::Look::quiet})) {
    for (Message& message : messages_) {
      if (shows(message)) message.unread = false;
    }
  }

  // The oldest come first: a later error often follows from an earlier one.
  constexpr int most_shown = 3;
  int shown = 0;
  for (std::size_t i = 0; i < messages_.size() && shown < most_shown; ++i) {
    Message& message = messages_[i];
    if (!shows(message)) continue;
    if (shown++ > 0) ImGui::Separator();

    const ui::Scope scope(i);
    const float right = ImGui::GetWindowContentRegionMax().x - ImGui::GetFrameHeight();
    ImGui::AlignTextToFramePadding();
    ui::icon(icon_of(message.tone), color_of(message.tone));
    ImGui::SameLine(0, ui::px(8));
    ui::label(message.tone == Tone::error ? "Error" : "Warning", color_of(message.tone));
    ImGui::SameLine(right);
    if (ui::icon_button("Dismiss", Icon::close)) message.unread = false;
    ui::paragraph(message.text, ui::color::text);
  }
  ImGui::End();
}

}  // namespace kasuri
