/* Writes the canonical form into a small block, which is emptied into a buffer or a hash.
 *
 * The block has slack after it and the reader pads all text, so scalars are copied in whole
 * strides. Functions that write take the end of the text so far and return the new end. */
#include "json/canonical.h"

#include <float.h>

#include "base/vector.h"
#include "text/decimal.h"
#include "text/double.h"
#include "text/utf8.h"
#include "json/name_order.h"
#include "json/writer.h"

enum {
    BLOCK_BYTES = 4096,
    STRIDE_BYTES = 64,
    /* More than is ever written between two calls of make_room: a name, a value, and padding. */
    SLACK_BYTES = 3 * STRIDE_BYTES + SHA256_MOST_PADDING,
    CHUNK_BYTES = VECTOR_BYTES,
    /* The first byte of a surrogate, but also of the ordinary U+D000 to U+D7FF. */
    SURROGATE_LEAD = 0xED,
    /* A number with this many digits survives conversion to a double and back. */
    EXACT_DIGITS = 15
};

/* Every integer below this is a double. */
#define EXACT_INTEGERS 0x1p53

typedef struct {
    Buffer *out; /* Either this or `hash` is NULL. */
    Sha256 *hash;
    CanonicalNotes *notes;
    char *block;
} Output;

/* A hash takes only its own whole blocks, so that it need not copy any text. */
static NEVER_INLINE char *flush(const Output *output, const char *end) {
    size_t length = (size_t)(end - output->block);
    if (!output->hash) {
        buffer_append(output->out, (Text){output->block, length});
        return output->block;
    }
    size_t left_over = length % SHA256_BLOCK_BYTES;
    sha256_add_blocks(output->hash, output->block, length / SHA256_BLOCK_BYTES);
    memcpy(output->block, end - left_over, left_over);
    return output->block + left_over;
}

static ALWAYS_INLINE char *make_room(const Output *output, char *end) {
    return LIKELY(end < output->block + BLOCK_BYTES) ? end : flush(output, end);
}

/* Keeps whichever value comes first in the document. Members are written in sorted order, so the
 * first one seen need not be it; but addresses follow the document's order. */
static void keep_first(const JsonValue **first, const JsonValue *value) {
    if (!*first || value < *first) {
        *first = value;
    }
}

/* Returns how many bytes at the start of a chunk certainly need no escape. */
static ALWAYS_INLINE size_t plain_length(const char *chunk) {
    Vector bytes = vector_load(chunk);
    Vector found = vector_at_most(bytes, ' ' - 1) | vector_equals(bytes, '"') |
                   vector_equals(bytes, '\\') | vector_equals(bytes, SURROGATE_LEAD);
    return (size_t)__builtin_ctz(vector_bits(found) | 1u << CHUNK_BYTES);
}

static NEVER_INLINE char *put_escaped(const Output *output, char *end, const JsonValue *string) {
    Text rest = json_text(string);
    *end++ = '"';
    for (;;) {
        end = make_room(output, end);
        memcpy(end, rest.bytes, CHUNK_BYTES);
        size_t plain = plain_length(rest.bytes);
        if (plain >= rest.length) {
            end[rest.length] = '"';
            return end + rest.length + 1;
        }
        size_t taken = CHUNK_BYTES;
        if (LIKELY(plain == CHUNK_BYTES)) {
            end += CHUNK_BYTES;
        } else {
            taken = plain;
            uint32_t code_point = utf8_next(rest, &taken);
            if (is_surrogate(code_point)) {
                keep_first(&output->notes->refused, string);
            }
            end += plain + json_encode_character(code_point, end + plain);
        }
        rest = (Text){rest.bytes + taken, rest.length - taken};
    }
}

static COLD char *put_refused_number(const Output *output, char *end, const JsonValue *number) {
    keep_first(&output->notes->refused, number);
    for (size_t offset = 0; offset < number->length; offset++) {
        end = make_room(output, end);
        *end++ = number->text[offset];
    }
    return end;
}

static NEVER_INLINE char *put_converted(const Output *output, char *end, const JsonValue *number) {
    Text text = json_text(number);
    double value = double_parse(text);
    double magnitude = value < 0 ? -value : value;
    if (magnitude > DBL_MAX) {
        return put_refused_number(output, end, number);
    }
    size_t length = double_print(value, end);
    if (magnitude >= EXACT_INTEGERS && decimal_is_integer(text) &&
        decimal_compare(text, (Text){end, length}) != 0) {
        keep_first(&output->notes->first_inexact, number);
        output->notes->inexact_count++;
    }
    return end + length;
}

/* Most numbers are already canonical, apart from trailing zeros. For those, returns how many bytes
 * to copy from the source. Returns 0 if the number has to be converted. */
static ALWAYS_INLINE size_t verbatim_length(const JsonValue *number) {
    const char *text = number->text;
    size_t length = number->length;
    bool negative = text[0] == '-';
    if (length - negative > EXACT_DIGITS) {
        return 0;
    }
    if (number->tag & JSON_DECIMAL) {
        for (size_t offset = length - 1; text[offset] != '.'; offset--) {
            if (!ascii_is_digit(text[offset])) {
                return 0;
            }
        }
        while (text[length - 1] == '0') {
            length--;
        }
        length -= text[length - 1] == '.';
        /* The canonical form writes numbers below 1e-6 with an exponent. */
        if (load_word(text + negative) == load_word("0.000000")) {
            return 0;
        }
    }
    return negative && length == 2 && text[1] == '0' ? 0 : length;
}

/* Whether a scalar is a string that was written without escapes, and so needs none. */
static ALWAYS_INLINE bool had_no_escapes(const JsonValue *scalar) {
    return (scalar->text[scalar->length] == '"') & ((scalar->tag & JSON_STRING) != 0);
}

/* Copies text in whole strides, so that only a long text costs a branch. */
static ALWAYS_INLINE char *put_padded(const Output *output, char *end, const char *text,
                                      size_t length) {
    for (; UNLIKELY(length > STRIDE_BYTES); length -= STRIDE_BYTES) {
        memcpy(end, text, STRIDE_BYTES);
        end = make_room(output, end + STRIDE_BYTES);
        text += STRIDE_BYTES;
    }
    memcpy(end, text, STRIDE_BYTES);
    return end + length;
}

static NEVER_INLINE char *put_rewritten(const Output *output, char *end, const JsonValue *value) {
    if (value->tag & JSON_STRING) {
        return put_escaped(output, end, value);
    }
    size_t length = verbatim_length(value);
    return length > 0 ? put_padded(output, end, value->text, length)
                      : put_converted(output, end, value);
}

/* Literals, short whole numbers without a sign, and strings that had no escapes are canonical as
 * they were written. They share one path, since a branch on the type is hard to predict. */
static ALWAYS_INLINE char *put_scalar(const Output *output, char *end, const JsonValue *value) {
    bool is_plain_string = had_no_escapes(value);
    bool is_plain_word = !(value->tag & (JSON_STRING | JSON_DECIMAL)) &
                         (value->length <= EXACT_DIGITS) & (value->text[0] != '-');
    if (UNLIKELY(is_plain_string == is_plain_word)) {
        return put_rewritten(output, end, value);
    }
    *end = '"';
    return put_padded(output, end + is_plain_string, value->text,
                      (size_t)value->length + is_plain_string);
}

static ALWAYS_INLINE char *put_name(const Output *output, char *end, const JsonValue *name) {
    if (LIKELY(had_no_escapes(name))) {
        *end = '"';
        end = put_padded(output, end + 1, name->text, (size_t)name->length + 1);
    } else {
        end = put_escaped(output, end, name);
    }
    *end = ':';
    return end + 1;
}

/* A container that is being written. For each open container, the stack holds its parent's Frame
 * and then, for an object, the names that are still to be written. */
typedef struct {
    const JsonValue *next_item; /* NULL in an object. */
    size_t remaining;
} Frame;

static ALWAYS_INLINE const void *pop(Buffer *stack, size_t size) {
    stack->length -= size;
    return stack->bytes + stack->length;
}

/* Makes `container` the open one; false if memory ran out. */
static ALWAYS_INLINE bool enter(Buffer *stack, Frame *frame, const JsonValue *container) {
    Frame *parent = BUFFER_PUSH(stack, Frame);
    if (!parent) {
        return false;
    }
    *parent = *frame;
    *frame = (Frame){container->tag & JSON_ARRAY ? container + 1 : NULL, container->length};
    return frame->next_item || json_push_sorted_names(stack, container);
}

/* Uses an explicit stack, so that deep nesting cannot overflow the C stack. Returns NULL if memory
 * ran out. */
static char *put_value(const Output *output, const JsonValue *value, Buffer *stack) {
    char *end = output->block;
    size_t bottom = stack->length;
    Frame frame = {NULL, 0};
    for (;;) {
        if (value->tag & JSON_CONTAINER) {
            *end++ = value->tag & JSON_ARRAY ? '[' : '{';
            if (!enter(stack, &frame, value)) {
                return NULL;
            }
        } else {
            end = put_scalar(output, end, value);
        }

        /* The comma is written in any case, and kept only between two values. */
        bool needs_comma = !(value->tag & JSON_CONTAINER);
        for (; frame.remaining == 0; needs_comma = true) {
            if (stack->length == bottom) {
                return end;
            }
            end = make_room(output, end);
            *end++ = frame.next_item ? ']' : '}';
            frame = *(const Frame *)pop(stack, sizeof frame);
        }
        *end = ',';
        end = make_room(output, end + needs_comma);

        frame.remaining--;
        if (frame.next_item) {
            value = frame.next_item;
            frame.next_item = json_next(value);
        } else {
            const JsonValue *name = *(const void *const *)pop(stack, sizeof(void *));
            end = put_name(output, end, name);
            value = json_value_of(name);
        }
    }
}

/* `digest` is used only with a hash. */
static Status write_all(Output output, const JsonValue *value, Buffer *scratch, uint8_t *digest) {
    _Alignas(SHA256_BLOCK_BYTES) char block[BLOCK_BYTES + SLACK_BYTES];
    output.block = block;
    *output.notes = (CanonicalNotes){.refused = NULL};

    size_t kept = scratch->length;
    char *end = buffer_align(scratch) ? put_value(&output, value, scratch) : NULL;
    scratch->length = kept;
    if (!end) {
        return STATUS_NO_MEMORY;
    }
    if (output.hash) {
        sha256_end_with(output.hash, block, (size_t)(end - block), digest);
    } else {
        flush(&output, end);
    }
    return output.notes->refused ? STATUS_INVALID : STATUS_OK;
}

Status json_write_canonical(Buffer *out, const JsonValue *value, Buffer *scratch,
                            CanonicalNotes *notes) {
    Status status = write_all((Output){.out = out, .notes = notes}, value, scratch, NULL);
    return out->failed ? STATUS_NO_MEMORY : status;
}

Status json_hash_canonical(const JsonValue *value, CpuFeatures cpu, Buffer *scratch,
                           CanonicalNotes *notes, uint8_t digest[SHA256_BYTES]) {
    Sha256 hash;
    sha256_begin(&hash, cpu);
    return write_all((Output){.hash = &hash, .notes = notes}, value, scratch, digest);
}

/* Only an escape can write a surrogate, and only a large number is refused or noted as inexact. */
static NEVER_INLINE bool may_be_noted(const JsonValue *scalar) {
    Text text = json_text(scalar);
    if (scalar->tag & JSON_STRING) {
        return text_find_byte(text, (char)SURROGATE_LEAD) != TEXT_NOT_FOUND;
    }
    if (!(scalar->tag & (JSON_INTEGER | JSON_NO_EXPONENT))) {
        return true;
    }
    return text.length > EXACT_DIGITS && text_find_byte(text, '.') > EXACT_DIGITS;
}

bool json_surely_has_no_notes(const JsonValue *value) {
    for (const JsonValue *end = json_next(value); value != end; value++) {
        bool is_in_doubt =
            value->tag & JSON_STRING ? !had_no_escapes(value) : (value->tag & JSON_NUMBER) != 0;
        if (is_in_doubt && may_be_noted(value)) {
            return false;
        }
    }
    return true;
}
