#include "shared/pattern/pattern.hpp"

#include "tests/support/catch.hpp"
#include "volley.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

std::string refusal_of(const std::string& text) {
  const auto pattern = parse_pattern(text, "a.xml");
  return pattern ? "accepted" : describe(pattern.error());
}

bool refused_for(const std::string& text, const std::string& cause) {
  UNSCOPED_INFO(refusal_of(text));
  return refusal_of(text).find(cause) != std::string::npos;
}

double value_of(const std::string& text) {
  const std::vector<double> parameters{7, 9};
  FormulaInputs inputs{parameters, 0.25};
  return evaluate(parse_formula(text).value(), inputs);
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) {
    all += text;
  }
  return all;
}

}  // namespace

TEST_CASE("an expression follows the usual order of operations") {
  CHECK(value_of("2 + 3 * 4") == 14);
  CHECK(value_of("(2 + 3) * 4") == 20);
  CHECK(value_of("10 - 4 - 3") == 3);
  CHECK(value_of("12 / 4 / 3") == 1);
  CHECK(value_of("7 % 4 * 2") == 6);
  CHECK(value_of("-(-3)") == 3);
  CHECK(value_of("2 * -.5 + 1. + 1e1") == 10);
  CHECK(value_of("\r\n $1 + $2 * $rank \n") == 9.25);
}

TEST_CASE("an expression always has a finite value") {
  CHECK(value_of("$3") == 1);
  CHECK(value_of("1 / 0") == 0);
  CHECK(value_of("1 % 0") == 0);
  CHECK(value_of("1e300 * 1e300") == 1e9);
  CHECK(value_of(repeated("1+1*(", 30) + "1+1*1" + repeated(")", 30)) == 32);
}

TEST_CASE("a mistake in a pattern is named, with its line and column") {
  CHECK(refusal_of("<bulletml>\n  <action label='top'><wiat>3</wiat></action></bulletml>") ==
        "a.xml:2:23: error: <wiat> cannot stand within <action>; did you mean \"wait\"?");
  CHECK(refused_for(bulletml("<wait>1,5</wait>"), "write decimals with a point"));
  CHECK(refused_for(bulletml("<wait>$Rank</wait>"), "did you mean \"$rank\"?"));
  CHECK(refused_for(bulletml("<wait>(1</wait>"), "ends too soon"));
  CHECK(refused_for(bulletml("<wait>1 2</wait>"), "has \"2\" where it cannot be"));
  CHECK(refused_for(bulletml("<fire/>"), "<fire> needs <bullet> or <bulletRef>"));
  CHECK(refused_for(bulletml("<repeat><action/></repeat>"), "<repeat> needs a <times>"));
  CHECK(refused_for(bulletml("<actionRef label='Spin'/>", "<action label='spin'/>"),
                    "did you mean \"spin\"?"));
  CHECK(refused_for(bulletml("<fire><direction type='Aim'>0</direction><bullet/></fire>"),
                    "did you mean \"aim\"?"));
  CHECK(refused_for("<html/>", "is not BulletML"));
}

TEST_CASE("damaged XML is refused with its cause") {
  CHECK(refused_for("<bulletml><action>", "cut off"));
  CHECK(refused_for("<bulletml><action label=\"to", "cut off"));
  CHECK(refused_for("<bulletml><action></fire></bulletml>", "does not close <action>"));
  CHECK(refused_for("<bulletml>\n<<<<<<< HEAD\n</bulletml>", "merge conflict"));
  CHECK(refused_for("<bulletml type='none' type='none'/>", "has type twice"));
  CHECK(refused_for("<bulletml><action label='\x92\x65'/></bulletml>", "encoding"));
  CHECK(refused_for("", "no XML element"));
}

TEST_CASE("entities are never followed") {
  const std::string doctype = "<!DOCTYPE bulletml [<!ENTITY a SYSTEM \"a>.txt\"> <!-- it's > -->]>";
  CHECK(refusal_of(doctype + bulletml("")) == "accepted");
  CHECK(refused_for(doctype + bulletml("<wait>&a;</wait>"), "entities are not followed"));
}

TEST_CASE("an action that is sure to run away, and a surplus element, are warned of") {
  const auto warning_for = [](const std::string& commands) {
    const auto pattern = parse_pattern(bulletml("<fire><bullet/></fire>" + commands), "a").value();
    return pattern->warnings.empty() ? "" : pattern->warnings.front().message;
  };
  const auto repeated = [](const std::string& times, const std::string& inside) {
    return "<repeat><times>" + times + "</times><action>" + inside + "</action></repeat>";
  };
  const std::string shot = "<fire><bullet/></fire>";
  CHECK(warning_for("<actionRef label='top'/>").ends_with("will stop play"));
  CHECK(warning_for(repeated("9999", repeated("9999", shot))).ends_with("will stop play"));
  CHECK(warning_for("<wait>1</wait><actionRef label='top'/>").empty());
  CHECK(warning_for(repeated("99999999", shot + "<wait>1</wait>")).empty());
  CHECK(warning_for(repeated("99999999 * $rank", shot)).empty());
  CHECK(warning_for("<fire><speed>1</speed><speed>2</speed><bullet/></fire>")
            .starts_with("<fire> takes one <speed>"));
}

TEST_CASE("a pattern past a limit is refused") {
  CHECK(refused_for(bulletml(repeated("<action>", 100000)), "more than 64 elements deep"));
  CHECK(refused_for(bulletml("<wait>" + repeated("(", 100000) + "</wait>"), "brackets deep"));
  CHECK(refused_for(bulletml("", repeated("<action label='top'/>", 64)), "64 top actions"));
  CHECK(refused_for(bulletml(std::string(limits::pattern_bytes, ' ')), "4 MiB"));
}

TEST_CASE("a pattern plays the same however its file was saved") {
  const std::string clean = bulletml("<wait>2</wait><fire><speed>3</speed><bullet/></fire>");
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char c : clean) {
    little += {c, '\0'};
    big += {'\0', c};
  }

  for (const std::string& text :
       {"\xef\xbb\xbf" + clean, little, big,
        "<?xml version='1.0' encoding='Shift_JIS'?>\r\n<!-- \x92\x65\x96\x8b -->\r\n" + clean}) {
    const std::vector<Fired> shots = shots_of(text);
    REQUIRE(shots.size() == 1);
    CHECK(shots[0].tick == 3);
    CHECK(shots[0].speed == 3);
  }
}

TEST_CASE("a pattern that does nothing loads, with a warning") {
  CHECK(parse_pattern("<bulletml/>", "a.xml").value()->warnings.size() == 1);
  CHECK(parse_pattern(bulletml("<wait>1</wait>"), "a.xml").value()->warnings.size() == 1);
  CHECK(parse_pattern(bulletml("<fire><bullet/></fire>"), "a.xml").value()->warnings.empty());
}
