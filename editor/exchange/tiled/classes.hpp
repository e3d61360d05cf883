#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/exchange/tiled/file.hpp"

namespace kasuri::tiled {

/// Reads custom properties as a record of plain values, by name, with the defaults that their
/// classes give. The map's project is looked for when a class is first met.
class Classes {
 public:
  Classes(std::string map_path, MapFiles& files, ImportNotes& notes);

  /// `properties` is as Tiled has it: a list, or in old files a record. A path among them comes to
  /// start from the map's folder.
  Value read(const Element& properties);

  /// `use` is what has the class, in Tiled's words: "object", "tile" and so on.
  Value defaults(std::string_view name, std::string_view use);

  /// Both of these, for what has no other use for the name of its class.
  Value with_defaults(const Element& owner, std::string_view use);

  /// Which limit the defaults have gone past, if any.
  std::optional<std::string> excess() const;

 private:
  /// The type of a property, and the name of its class or enum.
  struct Declared {
    std::string_view type;
    std::string_view custom;
  };

  struct Definition {
    Value uses;                                   ///< Null for any.
    std::map<std::string_view, Element> members;  ///< Of a class.
    Value names;                                  ///< Of an enum that is no set of flags.
    bool expanding = false;
  };

  static Declared declared_by(const Element& property);
  void load();
  Definition* find(std::string_view name, std::string_view use);
  std::vector<Member> members_of(const Element& properties, int depth);
  std::vector<Member> defaults_of(Definition* definition, int depth);
  Value property_value(const Element& property, int depth);
  Value plain_value(const Element& value, Declared declared, int depth);
  Value class_value(const Element& value, const Element& typed_members, Declared declared,
                    int depth);

  std::string map_path_;
  std::string map_folder_;
  MapFiles& files_;
  ImportNotes& notes_;
  bool loaded_ = false;
  std::multimap<std::string_view, Definition> definitions_;
  int expansions_ = 0;  ///< How many classes are giving their defaults, one within the other.
  std::size_t default_values_ = 0;
};

}  // namespace kasuri::tiled
