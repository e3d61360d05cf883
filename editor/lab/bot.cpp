#include "editor/lab/bot.hpp"

namespace kasuri {
namespace {

class Idle final : public Bot {
 public:
  Input play(const Stage& /*stage*/, const World& /*world*/) override { return {}; }
};

}  // namespace

const std::vector<std::string>& bot_names() {
  static const std::vector<std::string> names{"idle"};
  return names;
}

std::unique_ptr<Bot> make_bot(std::string_view name, std::uint64_t /*seed*/) {
  if (name == "idle") return std::make_unique<Idle>();
  return nullptr;
}

}  // namespace kasuri
