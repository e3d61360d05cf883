#include "shared/level/walk.hpp"

#include "shared/level/trail.hpp"

namespace kasuri {

namespace {

struct Walk {
  std::optional<FieldKind> kind;
  std::function<void(const Reference&)> visit;
  std::function<void(const Place&)> visit_unknown;
  Trail trail;

  void whole(const Level& level) {
    members(level.root, in_format(level_record(), format_of(level)));

    const Trail::Step objects(trail, "objects");
    const Record& record = in_format(object_record(), format_of(level));
    const Field& type = *record.find("type");
    std::size_t index = 0;
    for (const Object& object : level.objects) {
      const Trail::Step step(trail, index++);
      if (kind == FieldKind::type) visit({type, object.type, trail.place() / "type"});
      members(object.overrides, record);
    }
  }

  void members(const Value& value, const Record& record) {
    for (const Member& member : value.members()) {
      if (!visit_unknown && (member.value.is_number() || member.value.is_flag())) continue;

      const Trail::Step step(trail, member.key);
      if (const Field* field = record.find(member.key)) {
        into(member.value, *field);
      } else if (visit_unknown) {
        visit_unknown(trail.place());
      }
    }
  }

  void into(const Value& value, const Field& field) {
    if (field.kind == kind || (kind == FieldKind::formula && field.takes_formula)) {
      // "none" turns a sound off, and names no file.
      const bool silent = field.file == FileKind::sound && value.text() == "none";
      if (!value.text().empty() && !silent) visit({field, value.text(), trail.place()});
    } else if (field.record != nullptr) {
      members(value, *field.record);
    } else if (field.kind == FieldKind::list) {
      for (std::size_t i = 0; i < value.items().size(); ++i) {
        const Trail::Step step(trail, i);
        into(value.item(i), field.item.front());
      }
    } else if (field.kind == FieldKind::map) {
      for (const Member& member : value.members()) {
        const Trail::Step step(trail, member.key);
        into(member.value, field.item.front());
      }
    }
  }
};

}  // namespace

void for_each_reference(const Level& level, FieldKind kind,
                        const std::function<void(const Reference&)>& visit) {
  Walk{kind, visit, {}, {}}.whole(level);
}

void for_each_reference(const Value& value, const Record& record, FieldKind kind,
                        const std::function<void(const Reference&)>& visit) {
  Walk{kind, visit, {}, {}}.members(value, record);
}

void for_each_unknown_key(const Level& level, const std::function<void(const Place&)>& visit) {
  Walk{std::nullopt, {}, visit, {}}.whole(level);
}

Level with_references(const Level& level, FieldKind kind,
                      const std::function<std::string(const std::string&)>& rename) {
  Value root = level.root;
  std::vector<std::pair<std::size_t, Object>> objects;

  for_each_reference(level, kind, [&](const Reference& reference) {
    std::string name = rename(reference.name);
    if (name == reference.name) return;

    if (reference.place.steps[0].key != "objects") {
      root = with_at(root, reference.place, std::move(name));
      return;
    }

    const std::size_t index = *reference.place.steps[1].index;
    if (objects.empty() || objects.back().first != index) {
      objects.emplace_back(index, level.objects[index]);
    }
    Object& object = objects.back().second;
    object = to_object(with_at(to_value(object), reference.place.after(2), std::move(name)));
  });
  return {root, level.objects.with(std::move(objects)), level.borrowed};
}

}  // namespace kasuri
