#pragma once

#include "editor/lab/heat_map.hpp"
#include "editor/lab/trial.hpp"

// A run that another core may play, even one that shares no memory with this one.

namespace kasuri {

/// play_trial() for the tasks of on_all_cores(): in a browser, a worker plays it. If there is a
/// `danger`, it counts where what can hurt the player was, and where balls came down. It and the
/// contender must outlive the task.
Task<Trial> play_on_a_core(SharedStage stage, const Contender& contender, std::uint64_t seed,
                           HeatMap* danger = nullptr);

/// The three steps of that in a browser. The second is the worker's, and gives null for an order
/// that it cannot read.
Value trial_order(const Stage& stage, const Contender& contender, std::uint64_t seed, bool mapped);
Value carry_out_trial(const Value& order);
Trial trial_of_answer(const Value& answer, HeatMap* danger);

}  // namespace kasuri
