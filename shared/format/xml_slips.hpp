#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Kasuri's first release read XML more loosely than XML's own rules do, and the files that it
// opened must still open.

namespace kasuri {

/// The text without the slips that were allowed: any `<!...>` or `<?...?>` in any place, tags
/// whose prefixes differ, no space between attributes, and names that start with a digit, `-` or
/// `.`. Such a name gets a colon before it, as does one that starts with a colon. Lines stay where
/// they were, and any other fault is left for the parser to find.
std::string without_xml_slips(std::string_view text);

/// Where the text comes to have more than so many elements and attributes. It takes no memory.
std::optional<std::size_t> where_xml_passes(std::string_view text, std::size_t most_nodes);

}  // namespace kasuri
