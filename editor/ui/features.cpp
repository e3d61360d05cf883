#include "editor/ui/features.hpp"

#include <algorithm>

#include "editor/ui/collisions/collisions_panel.hpp"
#include "editor/ui/inspector/inspector.hpp"
#include "editor/ui/level_settings/upgrade_feature.hpp"
#include "editor/ui/libraries/library_feature.hpp"
#include "editor/ui/logic/logic_panel.hpp"
#include "editor/ui/playtest/starting_counters.hpp"
#include "editor/ui/project/project_feature.hpp"
#include "editor/ui/workbench/workbench.hpp"

namespace kasuri {

Feature* Features::canvas_owner() const {
  for (auto feature = all.rbegin(); feature != all.rend(); ++feature) {
    if ((*feature)->takes_canvas()) return feature->get();
  }
  return nullptr;
}

bool Features::have_keyboard() const {
  return std::ranges::any_of(all, [](const auto& feature) { return feature->takes_keyboard(); });
}

Features make_features(Editor& editor) {
  Features features;
  for (const auto make :
       {forms::make_project_feature, make_workbench, forms::make_inspector, forms::make_logic_panel,
        forms::make_collisions_panel, forms::make_stage_timeline, make_project_opener,
        make_starting_counters_dialog, make_upgrade_feature, make_library_feature, make_lab_feature,
        forms::make_asset_drop, make_import_feature, make_export_feature, make_command_palette,
        make_help}) {
    features.all.push_back(make(editor));
  }
  return features;
}

}  // namespace kasuri
