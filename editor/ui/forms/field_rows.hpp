#pragma once

#include "editor/ui/forms/form.hpp"

// Rows for any field, by what the table of fields says of it.

namespace kasuri::forms {

/// A label and a widget; for a record or a list of records, cards.
void field_row(Form& form, const Bound& bound, std::string_view title = {});

/// The widget alone, for a field that is no record and no list of them.
void field_widget(Form& form, const Bound& bound);

/// The inside of a record or a list, with no heading.
void field_body(Form& form, const Bound& bound);

/// A record's rows: the common ones and those that are set, with the rest behind "more".
void record_rows(Form& form, const Bound& bound);

/// A card for each item that all of the subject has, with buttons to move, copy and remove it.
/// `body` draws the inside of one.
void item_cards(Form& form, const Bound& list, const std::function<void(const Bound&)>& body);

/// Adds an item to a list, after asking for a file if the item needs one.
void add_item(Form& form, const Bound& list);

/// Any value as a line of JSON.
void json_field(Form& form, std::string_view name, const Reading& reading,
                const std::function<void(const Value&)>& changed);

}  // namespace kasuri::forms
