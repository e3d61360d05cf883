#include "shared/format/schema.hpp"

#include "shared/format/level_file.hpp"
#include "shared/format/library_file.hpp"

namespace kasuri {

namespace {

/// Makes a schema from the table of fields. Unknown keys are allowed, as they are in a level.
class Schema {
 public:
  Value of_record(const Record& record) {
    std::vector<Member> properties;
    std::vector<Value> required;
    for (const Field& field : record.fields) {
      const bool or_null = record.overrides && !field.required && !field.defines;
      properties.push_back({field.key, described(field, or_null)});
      if (field.required) required.emplace_back(field.key);
    }

    Value schema = typed("object").with("properties", Value::record(std::move(properties)));
    if (!required.empty()) schema = schema.with("required", Value::list(std::move(required)));
    if (record.forms.empty()) return schema;

    const auto listed = [](const std::vector<std::string>& keys) {
      return Value::list(std::vector<Value>(keys.begin(), keys.end()));
    };
    const auto needing = [&](const std::vector<std::string>& keys) {
      return Value::record().with("required", listed(keys));
    };
    if (record.forms.front().empty()) return schema.with("not", needing(record.keys_of_forms()));

    // A form of two keys adds its first to another form.
    std::vector<Value> forms;
    Value needs = Value::record();
    for (const std::vector<std::string>& form : record.forms) {
      if (form.size() == 1) {
        forms.push_back(needing(form));
      } else {
        needs = needs.with(form.front(), listed({form.back()}));
      }
    }
    return schema.with("oneOf", Value::list(std::move(forms))).with("dependentRequired", needs);
  }

  const Value& definitions() const { return definitions_; }

 private:
  static Value typed(const char* type) { return Value::record().with("type", type); }

  static Value in_range(const char* type, const Field& field) {
    return typed(type)
        .with(field.above_min ? "exclusiveMinimum" : "minimum", field.min)
        .with("maximum", field.max);
  }

  Value reference(const Record& record) {
    if (!definitions_.has(record.name)) {
      const Value schema = of_record(record);
      definitions_ = definitions_.with(record.name, schema);
    }
    return Value::record().with("$ref", "#/$defs/" + record.name);
  }

  Value described(const Field& field, bool or_null) {
    const std::string unit = field.unit.empty() ? "" : " Unit: " + field.unit + ".";
    Value schema = form(field);
    if (field.takes_formula) schema = schema.with("type", Value::list({schema["type"], "string"}));
    if (or_null) schema = Value::record().with("anyOf", Value::list({schema, typed("null")}));
    schema = schema.with("description", field.help + unit);
    return field.fallback ? schema.with("default", *field.fallback) : schema;
  }

  Value form(const Field& field) {
    switch (field.kind) {
      case FieldKind::number:
        return in_range("number", field);
      case FieldKind::integer:
        return in_range("integer", field);
      case FieldKind::flag:
        return typed("boolean");
      case FieldKind::color:
        return typed("string").with("pattern", "^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$");
      case FieldKind::choice: {
        Value choices = Value::record().with(
            "enum", Value::list(std::vector<Value>(field.choices.begin(), field.choices.end())));
        if (field.record == nullptr) return choices;
        return Value::record().with("anyOf", Value::list({choices, reference(*field.record)}));
      }
      case FieldKind::numbers:
        return typed("array")
            .with("items", in_range("number", field))
            .with("minItems", Value::whole(field.length))
            .with("maxItems", Value::whole(field.length));
      case FieldKind::record:
        return reference(*field.record);
      case FieldKind::list: {
        const Value list =
            typed("array").with("items", form(field.item.front())).with("maxItems", field.max);
        return field.min > 0 ? list.with("minItems", field.min) : list;
      }
      case FieldKind::map:
        return typed("object")
            .with("additionalProperties", form(field.item.front()))
            .with("maxProperties", field.max);
      case FieldKind::formula:
        return Value::record().with("type", Value::list({"number", "string"}));
      case FieldKind::free:
        return Value::record();
      default:
        return field.required ? typed("string").with("minLength", 1) : typed("string");
    }
  }

  Value definitions_ = Value::record();
};

}  // namespace

std::string schema_of(const Record& record) {
  Schema schema;
  const Value top = schema.of_record(record);

  Value document = Value::record({{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                                  {"title", "Kasuri " + record.name}});
  for (const Member& member : top.members()) {
    document = document.with(member.key, member.value);
  }
  return json_pretty(document.with("$defs", schema.definitions()));
}

std::string level_schema() {
  return schema_of(level_record());
}

std::string library_schema() {
  return schema_of(library_record());
}

}  // namespace kasuri
