#include "shared/format/comments.hpp"

#include "shared/format/json.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

namespace kasuri {

TEST_CASE("comments follow their values into a new order and layout") {
  const std::string original =
      "// head\r\n{\"b\": [1, // one\r\n2, // two\r\n], \"url\": \"a//b\",\r\n"
      "/* of\r\n a */\r\n\"a\": 1 // last\r\n// end\r\n}\r\n// foot";
  const std::string rewritten = "{\n  \"a\": 1,\n  \"b\": [1, 2],\n  \"url\": \"a//b\"\n}\n";

  CHECK(with_comments_of(original, rewritten) == R"(// head
{
  /* of
 a */
  "a": 1, // last
  // one
  "b": [1, 2], // two
  "url": "a//b"
  // end
}
// foot
)");
}

TEST_CASE("comments anywhere in a level are all kept, and then stay where they are") {
  const std::string plain = R"({"objects": [{"type": "a", "id": "x", "at": [1, 2],}, {"id": "y",
"type": "a", "at": [3, 4]}], "types": {"a": {"hitboxes": [], "meta": {}}}, "format": 1, "format": 1})";
  const std::string canonical = write_level(parse_level(plain, "").value().level);
  testing::Dice dice(13);

  for (int round = 0; round < 200; ++round) {
    std::string text;
    int count = 0;
    for (const char letter : plain) {
      text += letter;
      if (std::string_view("[]{},:").find(letter) == std::string_view::npos) continue;
      while (dice.whole(0, 5) == 0) {
        const bool is_block = dice.whole(0, 1) == 0;
        text += dice.whole(0, 1) == 0 ? "\n" : " ";
        text += (is_block ? "/* <" : "// <") + std::to_string(count++);
        text += is_block ? ">\n// \"] */" : "> /* \"}\n";
      }
    }

    INFO(text);
    const std::string kept = with_comments_of(text, canonical);
    REQUIRE(write_level(parse_level(kept, "").value().level) == canonical);
    REQUIRE(with_comments_of(kept, canonical) == kept);
    for (int i = 0; i < count; ++i) {
      REQUIRE(kept.find("<" + std::to_string(i) + ">") != std::string::npos);
    }
  }
}

}  // namespace kasuri
