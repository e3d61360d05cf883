#pragma once

#include <string_view>

namespace kasuri {

/// What every exported header begins with. header.cpp writes members in the order that they have
/// here.
constexpr std::string_view c_declarations = R"(#ifndef KASURI_HITBOXES_FORMAT
#define KASURI_HITBOXES_FORMAT 1

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __GNUC__
#define KASURI_MAYBE_UNUSED __attribute__((unused))
#else
#define KASURI_MAYBE_UNUSED
#endif

/* Lengths are pixels from the object's centre, with y down. Angles are degrees, clockwise.
   Scale, flip and rotation are already in each hitbox. To pose one that is not upright, turn it
   about the object's centre by spin * age, and, if face is set, by heading - front. */

typedef struct KasuriPoint { double x, y; } KasuriPoint;
typedef struct KasuriRegion { double x, y, width, height; } KasuriRegion;

/* UTF-8 that ends in a zero byte, and may hold others. Where there is none, text is null. */
typedef struct KasuriText { const char *text; size_t size; } KasuriText;

typedef enum KasuriShape { KASURI_CIRCLE, KASURI_BOX, KASURI_CAPSULE, KASURI_POLYGON } KasuriShape;
typedef enum KasuriBounce { KASURI_REFLECT, KASURI_REVERSE, KASURI_AIM } KasuriBounce;
typedef enum KasuriDetect { KASURI_SWEPT, KASURI_OVERLAP, KASURI_CENTER } KasuriDetect;
typedef enum KasuriTake { KASURI_ALL, KASURI_FIRST } KasuriTake;

typedef enum KasuriEffect {
  KASURI_DAMAGE, KASURI_BOUNCE, KASURI_BREAK, KASURI_COLLECT, KASURI_GRAZE, KASURI_NOTIFY
} KasuriEffect;

typedef enum KasuriOccasion {
  KASURI_IDLE, KASURI_LEFT, KASURI_RIGHT, KASURI_UP, KASURI_DOWN,
  KASURI_FIRE, KASURI_HIT, KASURI_DIE
} KasuriOccasion;

/* Three to eight corners, clockwise on the screen. */
typedef struct KasuriConvexPart { const KasuriPoint *points; int point_count; } KasuriConvexPart;

typedef struct KasuriHitbox {
  KasuriText name;
  int category;              /* In the level's categories. */
  KasuriShape shape;
  KasuriPoint center;        /* Of a circle or a box. */
  KasuriPoint size;          /* Of a box. */
  double angle;              /* Of a box, about its own centre. */
  double radius;             /* Of a circle or a capsule. */
  const KasuriPoint *points; /* A capsule's ends, or a polygon's corners. */
  int point_count;
  const KasuriConvexPart *convex_parts; /* Of a polygon. */
  int convex_part_count;
  int upright;
  double vulnerability;
} KasuriHitbox;

typedef struct KasuriZone {
  double from, to; /* Fractions of the bar's width. */
  KasuriBounce bounce;
  double angle_from, angle_to; /* For KASURI_AIM. */
} KasuriZone;

typedef struct KasuriBar { KasuriPoint center, size; double angle; } KasuriBar;

typedef struct KasuriFrame {
  int ticks;
  KasuriText image; /* A path from this file. */
  KasuriRegion region;
  const KasuriHitbox *hitboxes;
  int hitbox_count;
} KasuriFrame;

typedef struct KasuriClip {
  KasuriText name;
  int loop;
  int next; /* In the type's clips, or -1. */
  const KasuriFrame *frames;
  int frame_count;
} KasuriClip;

typedef struct KasuriPicture {
  KasuriText image;
  KasuriRegion region;
  KasuriText art;
  KasuriPoint size;
  int flip_x, flip_y;
  double angle;
  uint32_t tint; /* 0xRRGGBBAA */
  int smooth;
  int every, by_health; /* With the regions, a sprite sheet that plays without clips. */
  const KasuriRegion *regions;
  int region_count;
} KasuriPicture;

/* An object that enters with another, and is carried by it. */
typedef struct KasuriChild {
  KasuriText type;
  KasuriPoint center;
  double angle;      /* Turn its type's hitboxes by this, about its centre. */
  KasuriPoint joint; /* What it swings or aims about. */
  int upright, shields;
} KasuriChild;

/* A type, a phase, or a variant that some objects make with their overrides. */
typedef struct KasuriType {
  KasuriText name;
  int category;
  KasuriPoint size;
  double spin;
  int face;
  double front;
  const KasuriHitbox *hitboxes;
  int hitbox_count;
  const KasuriZone *zones;
  int zone_count;
  KasuriBar bar;
  const KasuriClip *clips;
  int clip_count;
  int clip_for[8]; /* By KasuriOccasion: in clips, or -1. */
  KasuriPicture picture;
  const struct KasuriType *phases;
  int phase_count;
  const struct KasuriType *variants;
  int variant_count;
  double health; /* A phase begins at this health, or after so many ticks. Either may be -1. */
  int after;
  const KasuriText *objects; /* The ids of those that have this variant. */
  int object_count;
  const KasuriChild *children;
  int child_count;
} KasuriType;

typedef struct KasuriRow {
  int who;
  uint64_t hits; /* A bit for each category. */
  KasuriEffect effect;
  KasuriDetect detect;
  KasuriTake take;
  int once;
  int has_score, score;
} KasuriRow;

typedef struct KasuriLevel {
  KasuriText name;
  int ticks_per_second;
  const KasuriText *categories;
  int category_count;
  const KasuriRow *collisions;
  int collision_count;
  const KasuriType *types;
  int type_count;
} KasuriLevel;

KASURI_MAYBE_UNUSED static inline int kasuri_text_is(KasuriText text, const char *other) {
  return text.text && text.size == strlen(other) && memcmp(text.text, other, text.size) == 0;
}

/* Null if there is none. */
KASURI_MAYBE_UNUSED static inline const KasuriType *kasuri_find_type(const KasuriLevel *level,
                                                                     const char *name) {
  for (int i = 0; i < level->type_count; ++i) {
    if (kasuri_text_is(level->types[i].name, name)) return &level->types[i];
  }
  return NULL;
}

/* Its place in the type's clips, or -1. */
KASURI_MAYBE_UNUSED static inline int kasuri_find_clip(const KasuriType *type, const char *name) {
  for (int i = 0; i < type->clip_count; ++i) {
    if (kasuri_text_is(type->clips[i].name, name)) return i;
  }
  return -1;
}

/* The frame that shows some ticks after a clip began. Null for clip -1. */
KASURI_MAYBE_UNUSED static inline const KasuriFrame *kasuri_frame_at(const KasuriType *type,
                                                                     int clip, long ticks) {
  while (clip >= 0) {
    const KasuriClip *playing = &type->clips[clip];
    long length = 0;
    for (int i = 0; i < playing->frame_count; ++i) {
      length += playing->frames[i].ticks;
      if (ticks < length) return &playing->frames[i];
    }
    if (!playing->loop && playing->next < 0) return &playing->frames[playing->frame_count - 1];
    ticks = playing->loop ? ticks % length : ticks - length;
    if (!playing->loop) clip = playing->next;
  }
  return NULL;
}

#endif
)";

}  // namespace kasuri
