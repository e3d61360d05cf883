#pragma once

#include "editor/cli/pack_stages.hpp"
#include "editor/cli/subcommand.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri {

/// `--counter NAME=VALUE`, which can be given many times.
Argument counter_option();

/// With the counters that a pack's menu starts at, and then those of that option. Fails with what
/// is wrong with its usage.
tl::expected<Start, std::string> with_given_counters(Start how, const PackStages& played,
                                                     const Arguments& arguments);

}  // namespace kasuri
