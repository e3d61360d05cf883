#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <string_view>
#include "shared/level/settings.hpp"

// The collision table as a matrix of categories.

namespace kasuri {

/// The rows in which `who` looks for `other`, in order.
std::vector<std::size_t> rows_for(const std::vector<Row>& rows, const std::string& who,
                                  const std::string& other);

/// Sets one cell. The pair joins a row of `who` that has this effect, or else gets its own, which
/// detects and takes as its old one did. With no effect, `who` no longer looks for `other`.
Level with_pair(const Level& level, const std::string& who, const std::string& other,
                std::optional<Effect> effect);

/// Sets `detect` or `take` for one pair alone. A pair that shares its row first gets its own, just
/// after that one.
Level with_pair_key(const Level& level, const std::string& who, const std::string& other,
                    std::string_view key, const std::optional<Value>& value);

/// `copy` looks for what `category` does, and is looked for by the same rows.
Level with_collisions_copied(const Level& level, const std::string& category,
                             const std::string& copy);

/// Without rows that hit nothing, and with no category twice in a row.
Level with_tidy_rows(const Level& level);

}  // namespace kasuri
