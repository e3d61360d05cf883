#include "editor/document/naming.hpp"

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

void carry_out(Document& document, const Naming& naming) {
  using Task = Naming::Task;
  const auto& [task, kind, name, answer, category] = naming;
  const Level level = document.level();
  const bool is_type = kind == FieldKind::type;
  const std::string step = naming.title() + " " + (task == Task::make ? answer : name);

  if (task == Task::from_object) {
    if (document.selection().empty()) return;
    document.apply(step, with_type_from_object(level, document.selection().front(), answer));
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
