#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/problem.hpp"

namespace kasuri {

namespace limits {
constexpr std::size_t xml_nodes = 2'000'000;  ///< Elements and attributes together.
}  // namespace limits

struct XmlElement {
  struct Attribute {
    std::string name;
    std::string value;
  };

  std::string name;  ///< Without a namespace prefix.
  std::vector<Attribute> attributes;
  std::vector<XmlElement> children;
  std::string text;  ///< All that stands directly within it.
  int line = 0;
  int column = 0;

  const std::string* attribute(std::string_view wanted) const;

  /// The first with this name.
  const XmlElement* child(std::string_view wanted) const;
};

/// Reads the root element of a file in Unicode or in the encoding that it declares; comments may be
/// in any encoding. A DOCTYPE is skipped, and an entity other than XML's own five is an error.
Result<XmlElement> parse_xml(std::string bytes, const std::string& file);

/// The file as any system reads it alike: in UTF-8 if it needs the encoding that it declares, since
/// systems differ over the rarer characters of those, and otherwise as it is.
std::string portable_xml(const std::string& bytes);

}  // namespace kasuri
