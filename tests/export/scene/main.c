/* Prints what make.mjs expects, from objects.txt on its input. It is both C99 and C++. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "scene.h"
/* A second export, to show that two do not clash. */
#include "other-scene.h"

enum { most_objects = 100, most_points = 64, most_hex = 10000 };
static const double radians = 0.017453292519943295;

typedef struct Object {
  char id[16];
  const KasuriType *type;
  KasuriPoint at, velocity;
} Object;

/* All that is within `radius` of a point, a segment or a polygon. */
typedef struct Outline {
  KasuriPoint points[most_points];
  int count;
  double radius;
} Outline;

static KasuriPoint moved(KasuriPoint point, double angle, KasuriPoint by) {
  const KasuriPoint to = {by.x + point.x * cos(angle) - point.y * sin(angle),
                          by.y + point.x * sin(angle) + point.y * cos(angle)};
  return to;
}

static Outline outline_of(const KasuriHitbox *hitbox, const Object *object, int tick) {
  Outline outline = {{hitbox->center}, 1, hitbox->radius};
  if (hitbox->shape == KASURI_BOX) {
    outline.count = 4;
    for (int i = 0; i < 4; ++i) {
      const KasuriPoint corner = {hitbox->size.x * (i % 3 ? 0.5 : -0.5),
                                  hitbox->size.y * (i / 2 ? 0.5 : -0.5)};
      outline.points[i] = moved(corner, hitbox->angle * radians, hitbox->center);
    }
  } else if (hitbox->shape != KASURI_CIRCLE) {
    outline.count = hitbox->point_count;
    memcpy(outline.points, hitbox->points, sizeof(KasuriPoint) * (size_t)outline.count);
  }

  const KasuriPoint way = object->velocity;
  const KasuriPoint at = {object->at.x + way.x * tick, object->at.y + way.y * tick};
  double turn = object->type->spin * tick * radians;
  if (object->type->face && (way.x != 0 || way.y != 0)) {
    turn += atan2(way.x, -way.y) - object->type->front * radians;
  }
  for (int i = 0; i < outline.count; ++i) {
    outline.points[i] = moved(outline.points[i], hitbox->upright ? 0 : turn, at);
  }
  return outline;
}

static double side(KasuriPoint a, KasuriPoint b, KasuriPoint p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

static double distance(KasuriPoint a, KasuriPoint b, KasuriPoint p) {
  const double dx = b.x - a.x, dy = b.y - a.y, squared = dx * dx + dy * dy;
  const double along = squared > 0 ? ((p.x - a.x) * dx + (p.y - a.y) * dy) / squared : 0;
  const double t = fmin(fmax(along, 0), 1);
  return hypot(a.x + t * dx - p.x, a.y + t * dy - p.y);
}

/* Whether a side of `one` crosses or comes near `other`, or `one` encloses it. */
static int reaches(const Outline *one, const Outline *other) {
  int encloses = 0;
  for (int i = 0; i < one->count; ++i) {
    const KasuriPoint a = one->points[i], b = one->points[(i + 1) % one->count];
    for (int j = 0; j < other->count; ++j) {
      const KasuriPoint p = other->points[j], q = other->points[(j + 1) % other->count];
      if (distance(a, b, p) < one->radius + other->radius) return 1;
      if (side(a, b, p) * side(a, b, q) < 0 && side(p, q, a) * side(p, q, b) < 0) return 1;
      if (j == 0 && (a.y > p.y) != (b.y > p.y) && (side(a, b, p) > 0) == (b.y > a.y)) encloses ^= 1;
    }
  }
  return encloses;
}

static KasuriFrame frame_of(const Object *object, int tick) {
  const KasuriType *type = object->type;
  const KasuriFrame *frame = kasuri_frame_at(type, type->clip_for[KASURI_IDLE], tick);
  const KasuriFrame still = {0, type->picture.image, type->picture.region, type->hitboxes,
                             type->hitbox_count};
  return frame ? *frame : still;
}

static int meet(const KasuriRow *row, const Object *who, const Object *other, int tick) {
  const KasuriFrame own = frame_of(who, tick), theirs = frame_of(other, tick);
  for (int i = 0; i < own.hitbox_count; ++i) {
    for (int j = 0; own.hitboxes[i].category == row->who && j < theirs.hitbox_count; ++j) {
      if (!(row->hits >> theirs.hitboxes[j].category & 1)) continue;

      const Outline a = outline_of(&own.hitboxes[i], who, tick);
      const Outline b = outline_of(&theirs.hitboxes[j], other, tick);
      if (reaches(&a, &b) || reaches(&b, &a)) return 1;
    }
  }
  return 0;
}

static const char *hex(KasuriText text) {
  static char digits[most_hex];
  digits[0] = 0;
  for (size_t i = 0; i < text.size; ++i) {
    snprintf(digits + 2 * i, 3, "%02x", (unsigned)(unsigned char)text.text[i]);
  }
  return digits;
}

static void print_names(const KasuriType *type) {
  printf("name %s\n", hex(type->name));
  for (int i = 0; i < type->hitbox_count; ++i) printf("name %s\n", hex(type->hitboxes[i].name));
  for (int i = 0; i < type->clip_count; ++i) printf("name %s\n", hex(type->clips[i].name));
}

static const KasuriType *type_of(const KasuriLevel *level, const char *name, const char *id) {
  for (int i = 0; i < level->type_count; ++i) {
    const KasuriType *type = &level->types[i];
    if (strcmp(hex(type->name), name) != 0) continue;

    for (int v = 0; v < type->variant_count; ++v) {
      for (int o = 0; o < type->variants[v].object_count; ++o) {
        if (kasuri_text_is(type->variants[v].objects[o], id)) return &type->variants[v];
      }
    }
    return type;
  }
  exit(1);
}

int main(void) {
  const KasuriLevel *level = &kasuri_level_scene;
  const KasuriType *knight = kasuri_find_type(&kasuri_level_other_scene, "knight");
  if (!knight || !kasuri_text_is(knight->name, "knight") || kasuri_find_type(level, "nul")) return 1;

  for (int i = 0; i < level->type_count; ++i) print_names(&level->types[i]);
  for (int i = 0; i < level->category_count; ++i) printf("name %s\n", hex(level->categories[i]));

  static Object objects[most_objects];
  static char name[most_hex];
  int ticks = 0, count = 0;
  if (scanf("%d", &ticks) != 1) return 1;
  for (; count < most_objects; ++count) {
    Object *object = &objects[count];
    if (scanf("%15s %9999s %lf %lf %lf %lf", object->id, name, &object->at.x, &object->at.y,
              &object->velocity.x, &object->velocity.y) != 6) {
      break;
    }
    object->type = type_of(level, name, object->id);
  }

  for (int tick = 1; tick <= ticks; ++tick) {
    for (int row = 0; row < level->collision_count; ++row) {
      for (int pair = 0; pair < count * count; ++pair) {
        const Object *who = &objects[pair / count], *other = &objects[pair % count];
        if (who != other && meet(&level->collisions[row], who, other, tick)) {
          printf("%d %d %s %s\n", tick, row, who->id, other->id);
        }
      }
    }
  }
  return 0;
}
