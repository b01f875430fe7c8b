/* The rules for damaged text. Each is asked about one place that the pass in damage.c has marked,
 * and reads a bounded number of bytes around it, or reads the whole text once for each string. */
#ifndef ASSAY_CONTENT_DAMAGE_H
#define ASSAY_CONTENT_DAMAGE_H

#include "base/text.h"

enum {
    FLOOD_BYTES = 1000
};

typedef enum {
    DAMAGE_NONE,
    DAMAGE_MARKUP,
    DAMAGE_JSON_TAIL,
    DAMAGE_LOST_LETTER,
    DAMAGE_LOST_BACKSLASH,
    DAMAGE_DOUBLE_ESCAPE,
    DAMAGE_MOJIBAKE,
    DAMAGE_FLOOD,
    DAMAGE_QUESTION_MARKS,
    DAMAGE_NULL,
} Damage;

/* One string, and which of the questions that take a whole reading of it have been settled. */
typedef struct {
    Text text;
    size_t space_end; /* White space before this offset has been measured. */
    bool has_sound_tags;
    bool has_sound_tail;
    bool means_controls;
    bool means_escapes;
} DamageScan;

/* A space stands for what lies outside the text. An offset that wrapped below 0 does so too. */
static inline char byte_or_space(Text text, size_t offset) {
    return (char)(offset < text.length ? text.bytes[offset] : ' ');
}

static inline bool byte_is_among(char byte, const char *set) {
    return byte != '\0' && strchr(set, byte) != NULL;
}

/* damage_markup.c */
Damage damage_at_markup(DamageScan *scan, size_t offset);
Damage damage_in_tail(DamageScan *scan, size_t *offset); /* Moves `offset` to the tail. */

/* damage_escapes.c */
Damage damage_at_control(DamageScan *scan, size_t offset);
Damage damage_at_backslash(DamageScan *scan, size_t offset);
Damage damage_at_space(DamageScan *scan, size_t offset);

/* damage_encoding.c */
Damage damage_at_character(Text text, size_t offset);

#endif
