#include "shared/format/xml.hpp"

#include <fmt/core.h>

#include <string>

#include "shared/format/xml_slips.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

XmlElement xml_of(const std::string& text) {
  return parse_xml(text, "a.xml").value();
}

std::string xml_refusal(const std::string& text) {
  const Result<XmlElement> root = parse_xml(text, "a.xml");
  return root ? "accepted" : describe(root.error());
}

TEST_CASE("an element's text is all that stands directly within it") {
  CHECK(xml_of("<a>1 <!-- x --> <b>no</b><![CDATA[&<]]>&lt;&#x41;\r\n</a>").text == "1  &<<A\n");
  CHECK(*xml_of("<a b='1\n\t&amp;c;'/>").attribute("b") == "1\n\t&c;");
}

TEST_CASE("an element knows its line with any line ends") {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const XmlElement root = xml_of(fmt::format("<a{0}b='&amp;'>{0}  <c/></a>", end));
    CHECK(root.children.at(0).line == 3);
    CHECK(root.children.at(0).column == 3);
  }
}

TEST_CASE("XML that declares Latin-1 is read as that, and other XML as UTF-8") {
  CHECK(xml_of("<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9\x80</a>").text == "é€");
  CHECK(xml_of("<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>").text == "é");
  CHECK(xml_refusal("<a>\n \xe9</a>").starts_with("a.xml:2:2: error: is in an encoding other"));
}

std::string declaring(const std::string& encoding, const std::string& body) {
  return fmt::format("<?xml version='1.0' encoding='{}'?>\n{}", encoding, body);
}

TEST_CASE("XML is read in the encoding that it declares") {
  const auto [encoding, bytes, text] = GENERATE(table<std::string, std::string, std::string>({
      {"Shift_JIS", "\x95\x5c\x5c\xb1", "表\\ｱ"},
      {"Windows-31J", "\x92\x65\x87\x40\x87\x55", "弾①Ⅱ"},
      {"EUC-JP", "\xc3\xc6\xcb\xeb", "弾幕"},
      {"ISO-2022-JP", "\x1b$B<!\x1b(B", "次"},
      {"gb2312", "\xb5\xaf\xc4\xbb", "弹幕"},
      {"Big5", "\xbc\x75\xb9\xf5", "彈幕"},
      {"EUC-KR", "\xc5\xba\xb8\xb7", "탄막"},
      {"windows-1251", "\xef\xf3\xeb\xff", "пуля"},
      {"ISO-8859-15", "\xa4\xe9", "€é"},
      {"latin1", "\x81\x9d", "\ufffd\ufffd"},
  }));
  INFO(encoding);
  const std::string file = declaring(encoding, "<a>" + bytes + "</a>");
  CHECK(xml_of(file).text == text);
  CHECK(xml_of(portable_xml(file)).text == text);
  CHECK((encoding == "latin1" || portable_xml(file).find(text) != std::string::npos));
}

TEST_CASE("UTF-8 stays so under an old declaration, and comments may hold any bytes") {
  const std::string encoding = GENERATE("Shift_JIS", "EUC-KR", "UTF-16", "Klingon");
  CHECK(xml_of(declaring(encoding, "<a><!-- \x92\x65\xef-->弾</a>")).text == "弾");
  CHECK(xml_of(declaring("Shift_JIS", "<a><!-- \xef\xfc\x81-->\x92\x65</a>")).text == "弾");
}

TEST_CASE("an encoding that is unknown, or that the text is not in, is named") {
  CHECK(
      xml_refusal(declaring("Klingon", "<a>\xe9</a>")) ==
      R"(a.xml:2:4: error: declares the encoding "Klingon", which is not known; save it as UTF-8)");
  CHECK(
      xml_refusal(declaring("EUC-JP", "<a>\xc3 </a>"))
          .starts_with(
              R"(a.xml:2:4: error: has a character that is not known in its encoding, "EUC-JP")"));
}

TEST_CASE("another kind of file is not taken for bad XML") {
  CHECK(xml_refusal("version https://git-lfs.github.com/spec/v1\n").find("Git LFS pointer") !=
        std::string::npos);
  CHECK(xml_of("<a><ftyp/></a>").children.size() == 1);
}

TEST_CASE("the slips of XML written by hand still load") {
  CHECK(*xml_of("<a b='1'c=''d='3'/>").attribute("d") == "3");
  CHECK(xml_of("<? xml ?><!doctype a>\n<a><!- note -><b/></a>").children.at(0).line == 2);
}

TEST_CASE("any declaration is skipped, wherever it stands") {
  const std::string junk =
      GENERATE("<!doctype x [ <!ENTITY a 'b'> <!-- it's > --> ]>", "<!- a <b> ->", "<? a > b ?>",
               "<!ENTITY a \"b>c\">", "<!DOCTYPE a>", "<!>");
  INFO(junk);
  const XmlElement root = xml_of(junk + "\n<a>1" + junk + "2\n<b/></a>" + junk);
  CHECK(root.text == "12\n");
  REQUIRE(root.children.size() == 1);
  CHECK(root.children[0].line == 3);
}

TEST_CASE("names may start with any of their characters, and prefixes need not match") {
  const XmlElement root = xml_of(R"(<b:a 2d="1" -x='2' :c="3" x="a="y="b"><3.d/><c:e></d:e></a>)");
  CHECK(root.name == "a");
  CHECK(root.children.at(0).name == "3.d");
  CHECK(root.children.at(1).name == "e");

  std::string attributes;
  for (const XmlElement::Attribute& one : root.attributes) {
    attributes += fmt::format("[{} {}]", one.name, one.value);
  }
  CHECK(attributes == "[2d 1][-x 2][:c 3][x a=][y b]");
}

TEST_CASE("a slip hides no real fault, and what only looks like one is left alone") {
  CHECK(xml_refusal("<!doctype a>\n<a 2d='1' 2d='2'/>").ends_with("<a> has 2d twice"));
  CHECK(
      xml_refusal("<!x\n>\n<a><b:c></a>").starts_with("a.xml:3:9: error: </a> does not close <c>"));
  CHECK(xml_refusal("<a><!x </a>") != "accepted");

  const XmlElement root = xml_of("<!x><a b='<!y>'><![CDATA[<c:d 2='1'>]]></a>");
  CHECK(*root.attribute("b") == "<!y>");
  CHECK(root.text == "<c:d 2='1'>");
}

TEST_CASE("elements and attributes are counted without those in comments") {
  const std::string text = "<a b='1' c='<d/>'><!-- <e/> --><f/></a>";
  CHECK_FALSE(where_xml_passes(text, 4));
  CHECK(where_xml_passes(text, 3) == text.find("/></a>"));
}

TEST_CASE("an element that is not closed is named, with the line that opened it") {
  CHECK(xml_refusal("<a>\n<b>\n<c/>\n</a>") ==
        "a.xml:4:1: error: </a> does not close <b> from line 2");
  CHECK(xml_refusal("<a>\n<b></b>") ==
        "a.xml:2:8: error: the file is cut off: <a> from line 1 is not closed");
  CHECK(xml_refusal("<a/></a>") == "a.xml:1:5: error: </a> closes nothing");
}

TEST_CASE("XML has one root, and nothing around it") {
  CHECK(xml_refusal("x<a/>").ends_with("starts with text that is not XML"));
  CHECK(xml_refusal("<a/>x").ends_with("has text after the end of its XML"));
  CHECK(xml_refusal("<a/><a/>").ends_with("has a second element after the end of its XML"));
}

TEST_CASE("XML with one element more than the limit is refused") {
  std::string text = "<a>";
  for (std::size_t i = 0; i < limits::xml_nodes; ++i) {
    text += "<b/>";
  }
  CHECK(xml_refusal(text + "</a>").ends_with("has more than 2000000 elements and attributes"));
}

}  // namespace
}  // namespace kasuri
