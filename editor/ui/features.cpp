#include "editor/ui/feature.hpp"

namespace kasuri {

std::vector<std::unique_ptr<Feature>> make_features([[maybe_unused]] Editor& editor) {
  std::vector<std::unique_ptr<Feature>> features;

  // The inspector, and the rest of what edits a level's data.

  // The playtest and the lab.

  // Importing.

  // Exporting.

  return features;
}

}  // namespace kasuri
