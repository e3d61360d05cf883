#include "editor/document/number_text.hpp"

#include "tests/support/catch.hpp"

using namespace kasuri;

TEST_CASE("a number may be typed with a comma, a point or full-width digits") {
  for (const char* text :
       {"80,5", "80.5", " 80.50 ", "８０．５", "８０，５", "８０。５", "+8.05e1"}) {
    CHECK(typed_number(text) == 80.5);
  }
  CHECK(typed_number(",5") == 0.5);
  CHECK(typed_number("ー３") == -3);
  CHECK(typed_number("\u22123") == -3);
}

TEST_CASE("a number may be typed as a sum, a fraction or a percentage") {
  CHECK(typed_number("2 + 3 * 4") == 14);
  CHECK(typed_number("(480 - 32) / 2") == 224);
  CHECK(typed_number("10 - 2 - 3") == 5);
  CHECK(typed_number("3 x -2") == -6);
  CHECK(typed_number("1/6") == 1.0 / 6);
  CHECK(typed_number("１／６") == 1.0 / 6);
  CHECK(typed_number("20%") == 0.2);
  CHECK(typed_number("50% * 64") == 32);
}

TEST_CASE("a field's unit may follow the number, and ticks may be given in seconds") {
  CHECK(typed_number("12 px", "px") == 12);
  CHECK(typed_number("45°", "degrees") == 45);
  CHECK(typed_number("1,5s", "ticks") == 90);
  CHECK(typed_number("2s + 5 ticks", "ticks") == 125);
  CHECK_FALSE(typed_number("2s", "px"));
}

TEST_CASE("what is no number is refused with its cause") {
  CHECK(typed_number("1/0").error() == "Nothing can be divided by 0");
  CHECK(typed_number("(1 + 2").error() == "A bracket is not closed");
  CHECK(typed_number("3 +").error() == "A number is missing at the end");
  CHECK(typed_number("12abc").error() == "\"abc\" is not part of a number or a sum");
  for (const char* text : {"", "nan", "inf", "1e999", "1e308 * 10", "1.000,5", "1 2", "\xff"}) {
    CHECK_FALSE(typed_number(text));
  }
  CHECK_FALSE(typed_number(std::string(100'000, '(')));
}

TEST_CASE("numbers are shown without noise") {
  CHECK(rounded_to(0.1 + 0.2, 0.1) == 0.3);
  CHECK(short_number(1.0 / 3) == "0.3333");
  CHECK(typed_number(short_number(0.00001)) == 0.00001);
  CHECK(fraction_text(1.0 / 6) == "1/6");
  CHECK(fraction_text(4.0 / 6) == "2/3");
  CHECK(fraction_text(0.23) == "23%");
  CHECK(seconds_text(90) == "1.5 s");
}
