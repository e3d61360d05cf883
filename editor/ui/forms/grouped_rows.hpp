#pragma once

#include <string_view>
#include <vector>

#include "editor/ui/forms/form.hpp"

namespace kasuri::forms {

struct RowGroup {
  std::string_view title;
  std::vector<std::string_view> keys;
};

/// A record's common rows and those that are set. "More" shows the groups under their titles, and
/// a key that is in none shows only while it is set.
void grouped_rows(Form& form, const Bound& record, const std::vector<std::string_view>& common,
                  const std::vector<RowGroup>& groups);

/// A type's picker, with a button that goes to that type.
void linked_type_row(Form& form, const Bound& type);

}  // namespace kasuri::forms
