#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/lab/trial.hpp"
#include "editor/ui/kit/theme.hpp"

namespace kasuri {

struct PlotPoint {
  double x = 0;
  std::optional<Estimate> y;  ///< Empty where there is nothing to measure.
  ImU32 color = ui::color::accent;
  bool crossed = false;  ///< Drawn as a cross, and not as a dot.
  std::string text;
};

struct Plot {
  std::vector<PlotPoint> points;
  std::string y_name;
  std::optional<double> y_most;   ///< Empty: as high as the points need.
  std::optional<double> current;  ///< The value that the level has.
  float height = 176;             ///< At 100%.
};

/// Points with their intervals, as wide as the panel. Returns the one that was clicked.
std::optional<std::size_t> draw_sweep_plot(const Plot& plot);

}  // namespace kasuri
