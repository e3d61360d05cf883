#include "editor/document/naming.hpp"

#include "editor/document/libraries/sharing.hpp"
#include "editor/document/types.hpp"

namespace kasuri {

std::string Naming::noun() const {
  return noun_of(kind);
}

std::string Naming::title() const {
  switch (task) {
    case Task::copy:
      return "Duplicate " + noun();
    case Task::rename:
      return "Rename " + noun();
    case Task::remove:
      return "Delete " + noun();
    default:
      return "New " + noun();
  }
}

bool is_of_local_copy(const Level& level, const Naming& naming) {
  const char* key = naming.kind == FieldKind::type ? "types" : "counters";
  return (naming.task == Naming::Task::remove || naming.task == Naming::Task::rename) &&
         naming.kind != FieldKind::category && library_overridden(level, key, naming.name);
}

void carry_out(Document& document, const Naming& naming) {
  using Task = Naming::Task;
  const auto& [task, kind, name, answer, category] = naming;
  const Level level = document.level();
  const bool is_type = kind == FieldKind::type;
  const std::string step = naming.title() + " " + (task == Task::make ? answer : name);

  if (task == Task::from_object) {
    if (document.selection().empty()) return;
    document.apply(step, with_type_from_object(level, document.selection().front(), answer));
  } else if (is_of_local_copy(level, naming)) {
    // The library's own mentions are of its own entry, which shows again.
    SplitLevel split = split_level(level);
    const Place entry = Place() / (is_type ? "types" : "counters") / name;
    split.own = task == Task::rename ? with_renamed(split.own, kind, name, answer)
                                     : Level{without_entry(split.own.root, entry), level.objects};
    document.apply(step, joined_level(split));
    if (is_type && task == Task::rename && document.palette_type() == name) {
      document.set_palette_type(answer);
    }
  } else if (task == Task::remove || task == Task::rename) {
    document.apply(step, task == Task::remove ? without_named(level, kind, name, answer)
                                              : with_renamed(level, kind, name, answer));
    if (is_type && document.palette_type() == name) document.set_palette_type(answer);
  } else if (task == Task::make && kind == FieldKind::counter) {
    document.apply(step, with_value(level, Place() / "counters" / answer, Value::record()));
  } else {
    const Level made = task == Task::copy ? with_copy(level, kind, name, answer)
                       : is_type          ? with_new_type(level, answer, category)
                                          : with_new_category(level, answer);
    document.apply(step, made, is_type ? Selection() : document.selection());
    if (is_type) document.set_palette_type(answer);
  }
}

}  // namespace kasuri
