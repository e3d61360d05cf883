#include "shared/level/fields.hpp"

#include <algorithm>
#include <map>

#include "shared/level/field_builder.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Copies of the records of a level, with only the keys of one format.
class OlderRecords {
 public:
  explicit OlderRecords(int format) : format_(format) { copy_of(level_record()); }

  const Record& operator[](const Record& record) const { return copies_.at(&record); }

 private:
  const Record& copy_of(const Record& record) {
    const auto [entry, is_new] = copies_.try_emplace(&record, record);
    Record& copy = entry->second;
    if (!is_new) return copy;

    std::erase_if(copy.fields, [&](const Field& field) { return field.format > format_; });
    std::erase_if(copy.forms, [&](const std::vector<std::string>& form) {
      return std::any_of(form.begin(), form.end(),
                         [&](const std::string& key) { return copy.find(key) == nullptr; });
    });
    for (Field& field : copy.fields) {
      relink(field);
    }
    return copy;
  }

  void relink(Field& field) {
    field.takes_formula = false;
    if (field.record != nullptr) field.record = &copy_of(*field.record);
    if (!field.item.empty()) relink(field.item.front());
  }

  int format_;
  std::map<const Record*, Record> copies_;
};

}  // namespace

const Record& in_format(const Record& record, int format) {
  static_assert(level_format == 2, "each older format needs records of its own");
  const Record* known = &record;
  if (format < level_format) {
    static const OlderRecords first(1);
    known = &first[record];
  }
  return *known;
}

const Field* Record::find(std::string_view key) const {
  for (const Field& field : fields) {
    if (field.key.size() == key.size() && field.key[0] == key[0] && field.key == key) return &field;
  }
  return nullptr;
}

std::vector<std::string> Record::keys() const {
  std::vector<std::string> keys;
  keys.reserve(fields.size());
  for (const Field& field : fields) {
    keys.push_back(field.key);
  }
  return keys;
}

std::vector<std::string> Record::keys_of_forms() const {
  std::vector<std::string> all;
  for (const std::vector<std::string>& form : forms) {
    for (const std::string& key : form) {
      if (std::count(all.begin(), all.end(), key) == 0) all.push_back(key);
    }
  }
  return all;
}

const Field* field_at(const Place& place) {
  const Field* field = nullptr;
  const Record* record = &level_record();
  for (const Place::Step& step : place.steps) {
    if (record != nullptr) {
      field = record->find(step.key);
    } else if (!field->item.empty()) {
      field = &field->item.front();
    } else if (field->kind != FieldKind::numbers) {
      return nullptr;
    }

    if (field == nullptr) return nullptr;
    record = field->record;
  }
  return field;
}

namespace table {

void read_record(const Value& value, const Record& record, void* owner) {
  for (const Member& member : value.members()) {
    const Field* field = record.find(member.key);
    if (field != nullptr && field->assign != nullptr) field->assign(owner, member.value, *field);
  }
}

bool read(const Value& value, const Field& field, double& out) {
  if (!value.is_number() || (field.above_min && value.number() <= field.min)) return false;
  out = std::clamp(value.number(), field.min, field.max);
  return true;
}

bool read(const Value& value, const Field& field, int& out) {
  double number = 0;
  if (!read(value, field, number)) return false;
  out = static_cast<int>(number);
  return true;
}

bool read(const Value& value, const Field& /*field*/, bool& out) {
  out = value.flag(out);
  return value.is_flag();
}

bool read(const Value& value, const Field& field, std::string& out) {
  if (field.kind == FieldKind::formula && value.is_number()) {
    out = number_text(value.number());
    return true;
  }
  if (value.is_text()) out = value.text();
  return value.is_text();
}

bool read(const Value& value, const Field& field, Vec2& out) {
  Vec2 pair;
  if (!value.pair() || !read(value.item(0), field, pair.x) || !read(value.item(1), field, pair.y)) {
    return false;
  }
  out = pair;
  return true;
}

bool read(const Value& value, const Field& field, Region& out) {
  Region region{};
  if (value.items().size() != region.size()) return false;
  for (std::size_t i = 0; i < region.size(); ++i) {
    if (!read(value.item(i), field, region[i])) return false;
  }
  out = region;
  return true;
}

bool read(const Value& value, const Field& /*field*/, Color& out) {
  const auto color = parse_color(value.text());
  out = color.value_or(out);
  return color.has_value();
}

bool read(const Value& value, const Field& field, Edges& out) {
  Edge edge = Edge::remove;
  if (read(value, field, edge)) {
    out = {edge, edge, edge, edge};
    return true;
  }
  read_record(value, *field.record, &out);
  return value.is_record();
}

bool read(const Value& value, const Field& /*field*/, Value& out) {
  out = value;
  return true;
}

Value starter_of(const Record& record) {
  Value starter = Value::record();
  for (const Field& field : record.fields) {
    const bool is_the_one =
        !record.forms.empty() && record.forms.front() == std::vector<std::string>{field.key};
    if (field.required || is_the_one) starter = starter.with(field.key, field.starter);
  }
  return starter;
}

Builder::Builder(Field field, const char* key, const char* help) : field_(std::move(field)) {
  field_.key = key;
  field_.help = help;
  leaf().help = help;
}

Builder::operator Field() {
  return std::move(field_);
}

Field& Builder::leaf() {
  return field_.item.empty() ? field_ : field_.item.front();
}

Builder& Builder::range(double min, double max) {
  field_.min = min;
  field_.max = max;
  if (field_.starter.is_number()) field_.starter = std::clamp(field_.starter.number(), min, max);
  return *this;
}

Builder& Builder::above(double min, double max) {
  field_.above_min = true;
  return range(min, max);
}

Builder& Builder::unit(const char* unit) {
  field_.unit = unit;
  return *this;
}

Builder& Builder::required() {
  field_.required = true;
  return no_default();
}

Builder& Builder::starting(Value starter) {
  field_.starter = std::move(starter);
  return *this;
}

Builder& Builder::since(int format, bool changes_play) {
  field_.format = format;
  if (changes_play) field_.rules = format;
  return *this;
}

Builder& Builder::no_default() {
  field_.fallback.reset();
  return *this;
}

Builder& Builder::pixels() {
  return unit("px");
}

Builder& Builder::extent() {
  return pixels().above(0, limits::coordinate);
}

Builder& Builder::speed() {
  return unit("px/tick").range(0, limits::speed);
}

Builder& Builder::degrees() {
  return unit("degrees").range(-3600, 3600);
}

Builder& Builder::ticks(int least) {
  return unit("ticks").range(least, limits::ticks);
}

Builder& Builder::type() {
  leaf().kind = FieldKind::type;
  return *this;
}

Builder& Builder::category() {
  leaf().kind = FieldKind::category;
  return *this;
}

Builder& Builder::defining_category() {
  leaf().defines = true;
  return category();
}

Builder& Builder::counter() {
  leaf().kind = FieldKind::counter;
  return *this;
}

Builder& Builder::formula() {
  field_.kind = FieldKind::formula;
  const std::optional<double> usual = parse_decimal(field_.starter.text());
  if (usual) field_.fallback = field_.starter = *usual;
  return *this;
}

Builder& Builder::naming(Named names) {
  field_.names = names;
  return *this;
}

Builder& Builder::with(std::vector<std::string> keys) {
  field_.goes_with = std::move(keys);
  return *this;
}

Builder& Builder::source() {
  field_.kind = FieldKind::source;
  return *this;
}

Builder& Builder::polygon() {
  field_.is_polygon = true;
  return range(3, limits::polygon_points);
}

Builder& Builder::file(FileKind kind) {
  leaf().kind = FieldKind::file;
  leaf().file = kind;
  return *this;
}

Builder& Builder::described_by(const Record& record) {
  leaf().kind = FieldKind::record;
  leaf().record = &record;
  leaf().starter = starter_of(record);
  return *this;
}

}  // namespace table

}  // namespace kasuri
