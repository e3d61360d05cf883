#include "editor/ui/inspector/features.hpp"
#include "editor/ui/export/export_feature.hpp"
#include "editor/ui/feature.hpp"
#include "editor/ui/import/import_feature.hpp"
#include "editor/ui/lab/lab_feature.hpp"

namespace kasuri {

std::vector<std::unique_ptr<Feature>> make_features(Editor& editor) {
  std::vector<std::unique_ptr<Feature>> features;

  // The inspector, and the rest of what edits a level's data.
  features.push_back(inspector::make_inspector(editor));
  features.push_back(inspector::make_stage_timeline(editor));
  features.push_back(inspector::make_asset_drop(editor));
  features.push_back(inspector::make_pack_editor(editor));

  // The playtest and the lab.
  features.push_back(make_lab_feature(editor));

  // Importing.
  features.push_back(make_import_feature(editor));

  // Exporting.
  features.push_back(make_export_feature(editor));

  return features;
}

}  // namespace kasuri
