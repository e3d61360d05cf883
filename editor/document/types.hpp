#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "shared/level/fields.hpp"
#include "shared/level/level.hpp"

// Making, copying, renaming and deleting types, categories and counters. Where a function takes a
// `kind`, it is FieldKind::type, FieldKind::category or FieldKind::counter.

namespace kasuri {

/// "type", "category" or "counter".
std::string noun_of(FieldKind kind);

std::vector<std::string> names_of(const Level& level, FieldKind kind);

/// `wanted` if it is free, and else with a number: "drone_2".
std::string free_name(const Level& level, FieldKind kind, const std::string& wanted);

/// Why a new one cannot have this name, if it cannot.
std::optional<std::string> name_trouble(const Level& level, FieldKind kind,
                                        const std::string& name);

/// What deleting it would change, a sentence for each kind of use. Empty when nothing uses it.
std::vector<std::string> uses_of(const Level& level, FieldKind kind, const std::string& name);

/// A plain type of a category, which is made if it is new.
Level with_new_type(const Level& level, const std::string& name, const std::string& category);
Level with_new_category(const Level& level, const std::string& name);

/// A category that nothing has any more stays for as long as the table, a goal or a trigger names
/// it.
Level with_categories_kept(Level level, const Level& before);

/// A type's copy comes last, so that the keys 1-9 stay. A category's copy collides as the original
/// does.
Level with_copy(const Level& level, FieldKind kind, const std::string& name,
                const std::string& copy);

/// Every use follows.
Level with_renamed(const Level& level, FieldKind kind, const std::string& name,
                   const std::string& new_name);

/// With a replacement, every use turns to that. Without one, a type's objects go, and so do the
/// weapons, drops and options that name it; a category leaves the table and the goals, and its
/// types get one that collides with nothing. The triggers and actions that need it go too.
Level without_named(const Level& level, FieldKind kind, const std::string& name,
                    const std::string& replacement = {});

/// A new type that is what an object is now. The object becomes one of it, with no overrides but
/// those that place it.
Level with_type_from_object(const Level& level, std::size_t object, const std::string& name);

}  // namespace kasuri
