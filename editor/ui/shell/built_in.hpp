#pragma once

#include "editor/ui/feature.hpp"

// The features and commands that belong to the shell itself.

namespace kasuri {

class Shell;

std::vector<Command> file_commands(Shell& shell);
std::vector<Command> edit_commands(Shell& shell);
std::vector<Command> view_commands(Shell& shell);

/// The Problems, History and Log panels.
std::vector<Panel> report_panels(Shell& shell);

std::unique_ptr<Feature> make_command_palette(Shell& shell);
std::unique_ptr<Feature> make_help(Shell& shell);

/// Draws a question, and returns the answer once there is one.
const Question::Answer* draw_question(const Question& question);

/// The bars of the window, each within the current ImGui window.
void draw_menu_bar(Shell& shell);
void draw_toolbar(Shell& shell);
void draw_level_tabs(Shell& shell);
void draw_status_bar(Shell& shell);
void draw_palette(Shell& shell);

}  // namespace kasuri
