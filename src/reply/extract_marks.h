/* The marks that models put around JSON (tags and fences), and how far a value reaches. */
#ifndef ASSAY_REPLY_EXTRACT_MARKS_H
#define ASSAY_REPLY_EXTRACT_MARKS_H

#include "base/text.h"

/* Returns the byte at `offset`, or NUL if that is out of range. `offset - 1` is safe at 0, since it
 * wraps to a huge number. */
static inline char byte_at(Text text, size_t offset) {
    return (char)(offset < text.length ? text.bytes[offset] : 0);
}

static inline bool byte_is_among(char byte, const char *set) {
    while (*set && *set != byte) {
        set++;
    }
    return *set != 0;
}

/* The first offset from `offset` on whose byte is not in `set`. */
static inline size_t skip_among(Text text, size_t offset, const char *set) {
    while (byte_is_among(byte_at(text, offset), set)) {
        offset++;
    }
    return offset;
}

/* The start of the run of bytes in `set` that ends at `offset`. */
static inline size_t skip_back_among(Text text, size_t offset, const char *set) {
    while (byte_is_among(byte_at(text, offset - 1), set)) {
        offset--;
    }
    return offset;
}

#define SPACES " \t\r\n"
#define BLANKS " \t"
#define DIGITS "0123456789"

static inline bool starts_line(Text text, size_t offset) {
    offset = skip_back_among(text, offset, BLANKS);
    return offset == 0 || byte_is_among(text.bytes[offset - 1], "\r\n");
}

static inline bool ends_line(Text text, size_t offset) {
    offset = skip_among(text, offset, BLANKS);
    return offset == text.length || byte_is_among(text.bytes[offset], "\r\n");
}

/* False if no tag and no fence opens with this byte. */
static inline bool may_open_mark(char byte) {
    static const bool opens[UINT8_MAX + 1] = {
        ['<'] = true, ['['] = true, ['a'] = true, [0xE2] = true, ['`'] = true, ['~'] = true};
    return opens[(uint8_t)byte];
}

typedef enum {
    TAG_NONE,
    TAG_REASONING,
    TAG_CALL,
    TAG_ANSWER,
} TagKind;

typedef struct {
    TagKind kind;
    bool closes;
    size_t name; /* Equal for an opening tag and the one that closes it. */
    size_t end;
} Tag;

Tag tag_at(Text text, size_t offset);

/* Whether a tag opens gpt-oss's analysis channel, or closes it by opening the final one. */
bool tag_is_channel(Tag tag);

/* The offset after an answer tag with nothing in it, such as <answer/>; or 0. */
size_t tag_empty_answer_end(Text text, size_t offset);

/* Whether the text ends partway through an opening tag that starts at `offset`. */
bool tag_is_cut(Text text, size_t offset);

typedef enum {
    FENCE_NONE,
    FENCE_PLAIN,
    FENCE_JSON,
    FENCE_FOREIGN, /* Labelled with another language. */
    FENCE_MENTION, /* Within a sentence, as in "a ```json block follows". */
} FenceKind;

typedef struct {
    FenceKind kind; /* The kind of block that it opens, if it opens one. */
    size_t start;
    size_t end;  /* Of the backticks or tildes. */
    size_t body; /* After the label. */
} Fence;

Fence fence_at(Text text, size_t offset);

/* What ends a block that is not JSON: its closing fence, or the opening of a JSON block if the
 * model forgot to close it. FENCE_NONE if the text ends first. */
Fence fence_after(Text text, Fence opening);

typedef struct {
    size_t end;
    bool is_closed;
} Extent;

/* Finds the end of the object or array at `start`, valid or not: the bracket that balances it, or
 * else a fence, a tag or the end of the text. */
Extent container_extent(Text text, size_t start);

/* The same for a string, which reaches no further than its line, or for a word or number. */
Extent scalar_extent(Text text, size_t start);

#endif
