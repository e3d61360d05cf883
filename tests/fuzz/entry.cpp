// libFuzzer's entry. One program holds every target, and KASURI_FUZZ_TARGET chooses among them.

#include <cstdint>
#include <map>

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kasuri;

  static const auto target = [] {
    const std::map<std::string, void (*)(const std::string&)> targets{
        {"level", fuzz::level},
        {"library", fuzz::library},
        {"pack", fuzz::pack},
        {"replay", fuzz::replay},
        {"runs", fuzz::runs},
        {"bulletml", fuzz::bulletml},
        {"lbreakout", fuzz::lbreakout},
        {"tiled", fuzz::tiled},
        {"number", fuzz::number},
        {"aseprite", fuzz::aseprite},
        {"gif", fuzz::gif},
        {"json_sheet", fuzz::json_sheet},
        {"plain_sheet", fuzz::plain_sheet},
        {"art_update", fuzz::art_update},
        {"picture", fuzz::picture},
        {"sound", fuzz::sound},
        {"font", fuzz::font},
        {"archive", fuzz::archive},
        {"rewrite", fuzz::rewrite}};
    const char* name = std::getenv("KASURI_FUZZ_TARGET");
    const auto found = targets.find(name != nullptr ? name : "");
    fuzz::require(found != targets.end(), "KASURI_FUZZ_TARGET names a target");
    return found->second;
  }();

  target(std::string(data, data + size));
  return 0;
}
