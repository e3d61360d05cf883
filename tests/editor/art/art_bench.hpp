#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "editor/exchange/art/art_type.hpp"
#include "tests/support/aseprite_file.hpp"
#include "tests/support/files.hpp"

// These throw, with the problem's text, where something fails.

namespace kasuri::testing {

constexpr Color red{255, 0, 0, 255};
constexpr Color green{0, 255, 0, 255};
constexpr Color blue{0, 0, 255, 255};
constexpr Color white{255, 255, 255, 255};

/// From rows that `/` parts: r, g, b and w are those colours, and anything else is clear.
Image drawn(std::string_view rows);

/// The reverse, with `.` for clear and `?` for any other colour.
std::string drawing_of(const Image& picture);

using Drawings = std::vector<std::string>;

Value art_json(const std::string& text);

inline bool says(const std::string& message, std::string_view words) {
  return message.find(words) != std::string::npos;
}

/// An .aseprite file of one layer, with a frame for each drawing.
AsepriteFile aseprite_of(const std::vector<std::string>& drawings);

/// A folder with art in it, and a type that is made from that.
struct ArtBench {
  TempFolder folder;
  sprites::ArtType art;

  /// Makes the type from a file that is there, and checks that a level can have it.
  const Value& import(const std::string& name, const sprites::ArtOptions& options = {});
  const Value& import(const AsepriteFile& file);

  /// Brings the type up to date with its source, or first saves that again.
  const Value& update();
  const Value& update(const AsepriteFile& file);

  /// Sets a value of the type, by a JSON pointer.
  void edit(std::string_view pointer, const std::string& json);
  Value at(std::string_view pointer) const;

  /// The error for a file, as the command line shows it; "accepted" if there is none.
  std::string refusal(const std::string& name, std::string_view bytes) const;
  bool has_note(std::string_view words) const;

  // For each frame of a clip.
  std::vector<Image> pictures(std::string_view clip = "default") const;
  std::vector<std::string> drawings(std::string_view clip = "default") const;
  std::vector<int> ticks(std::string_view clip = "default") const;

  /// A list with the list of hitboxes that holds on each, as JSON on one line.
  std::string hitboxes(std::string_view clip = "default") const;

 private:
  const Value& take(Result<sprites::ArtType> made);
};

}  // namespace kasuri::testing
