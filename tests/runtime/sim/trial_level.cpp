#include "trial_level.hpp"

#include <stdexcept>

#include "shared/format/json.hpp"
#include "tests/support/files.hpp"

namespace kasuri::testing {

namespace {

Value record_from(std::string insides) {
  std::replace(insides.begin(), insides.end(), '\'', '"');
  const auto json = parse_json("{" + insides + "}", "test");
  if (!json) throw std::runtime_error(describe(json.error()));
  return json->value;
}

Stage compiled_or_thrown(const Level& level, const char* folder) {
  auto stage = compile(level, load_assets(level, source_path(folder)));
  if (!stage) throw std::runtime_error(describe(stage.error()));
  return std::move(*stage);
}

/// For the id of a placed object, or of one of its children.
Key key_named(const std::string& id) {
  const std::size_t slash = id.rfind('/');
  if (slash == std::string::npos) return key_of(id);
  return key_of_child(key_named(id.substr(0, slash)),
                      static_cast<std::uint32_t>(std::stoi(id.substr(slash + 1))));
}

}  // namespace

Layout arcade(const std::string& types, const std::string& keys) {
  return Layout(
      "'format': 2, 'rules': 2, 'types': {"
      "'ship': {'category': 'ship', 'size': [10, 10], 'control': {}, 'edge': 'clamp',"
      " 'respawn': {'delay': 10, 'grace': 0}},"
      "'shot': {'category': 'shot', 'size': [4, 4]},"
      "'orb': {'category': 'orb', 'size': [4, 4]},"
      "'gem': {'category': 'pickup', 'size': [10, 10]},"
      "'drone': {'category': 'enemy', 'size': [10, 10], 'score': 100}" +
      (types.empty() ? "" : "," + types) +
      "}, 'collisions': [{'who': 'shot', 'hits': ['enemy'], 'effect': 'damage'},"
      "{'who': 'ship', 'hits': ['enemy', 'orb'], 'effect': 'damage'},"
      "{'who': 'ship', 'hits': ['pickup'], 'effect': 'collect'}], 'lose': {'lost': ['ship']}" +
      (keys.empty() ? "" : "," + keys));
}

Layout::Layout(const std::string& keys)
    : root_(overridden(record_from("'format': 1, 'field': {'size': [400, 400]}"),
                       record_from(keys))) {}

Layout& Layout::add(const std::string& id, const std::string& type, Vec2 at,
                    const std::string& overrides) {
  objects_.push_back({id, type, at, overrides.empty() ? Value() : record_from(overrides)});
  return *this;
}

Layout& Layout::add_moving(const std::string& id, const std::string& type, Vec2 at, Vec2 velocity) {
  objects_.push_back({id, type, at, Value::record().with("velocity", velocity)});
  return *this;
}

Level Layout::level() const {
  return {root_, ObjectList(objects_)};
}

Match::Match(const Level& level, std::uint64_t seed, const char* folder)
    : stage(compiled_or_thrown(level, folder)), world(start(stage, {seed})) {}

Match& Match::play(int ticks, Input input) {
  for (int i = 0; i < ticks; ++i) {
    const Events& events = stepper.step(stage, world, input);
    for (const Event& event : events.list) {
      const Detail* detail = events.detail(event);
      history.push_back({world.tick, event, detail != nullptr ? *detail : Detail(),
                         stage.id_of(event.who), stage.id_of(event.other)});
    }
  }
  return *this;
}

bool Match::has(const std::string& id) const {
  return has_body(world, key_named(id));
}

Body Match::operator[](const std::string& id) const {
  return find_body(stage, world, key_named(id)).value();
}

double Match::counter(const std::string& name) const {
  return world.readings().counter(stage.find_counter(name));
}

std::vector<int> Match::ticks_of(EventKind kind) const {
  std::vector<int> ticks;
  for (const Told& one : told(kind)) {
    ticks.push_back(one.tick);
  }
  return ticks;
}

std::vector<Body> Match::all(const std::string& type) const {
  std::vector<Body> found = bodies(stage, world);
  std::erase_if(found, [&](const Body& body) { return stage.kinds[body.kind].type != type; });
  return found;
}

std::vector<Told> Match::told(EventKind kind) const {
  std::vector<Told> found = history;
  std::erase_if(found, [&](const Told& one) { return one.event.kind != kind; });
  return found;
}

std::string Match::contacts() const {
  std::string text;
  for (const Told& one : history) {
    if (one.event.is_contact()) text += (text.empty() ? "" : " ") + one.who + ">" + one.other;
  }
  return text;
}

bool is_near(Vec2 a, Vec2 b, double within) {
  return length(a - b) <= within;
}

}  // namespace kasuri::testing
