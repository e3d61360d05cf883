#pragma once

#include <span>
#include <string>
#include <string_view>

#include "editor/document/selection.hpp"
#include "shared/level/fields.hpp"
#include "shared/level/level.hpp"

// Triggers in a designer's words, and what their parts start as.

namespace kasuri {

/// One thing that a trigger can wait for, or do.
struct Phrase {
  std::string_view key;      ///< Of `when`, or of an action.
  std::string_view variant;  ///< Tells apart the phrases of one key.
  std::string_view section;
  std::string_view title;

  /// `[words]` choose another phrase, and `{key}` or `{key/key}` is the value there.
  std::string_view sentence;
};

std::span<const Phrase> cause_phrases();
std::span<const Phrase> action_phrases();

/// Null for one that is malformed.
const Phrase* cause_phrase(const Value& when);
const Phrase* action_phrase(const Value& action);

const Field& cause_field();
const Field& action_field();

/// A `when` that is valid in this level. It keeps the objects that `old` was about, or else is
/// about the selected ones.
Value starter_cause(const Level& level, const Selection& selection, const Phrase& phrase,
                    const Value& old = {});

/// An action that is valid in this level, for a trigger with this `when`. It keeps what it can of
/// `old`. Null if the level lacks what it would name.
Value starter_action(const Level& level, const Value& when, const Phrase& phrase,
                     const Value& old = {});

/// Whether the events of this `when` have an object that is still in play.
bool has_live_object(const Value& when);

/// "a drone" or, for an action, "every drone". Its phase is left out.
std::string which_words(const Level& level, const Value& which, bool of_action);

/// An object's name, or else its type and id.
std::string object_words(const Level& level, const std::string& id);

Level with_trigger(const Level& level, const Value& trigger);

}  // namespace kasuri
