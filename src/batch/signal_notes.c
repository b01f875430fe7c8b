/* Notes what the signals over a batch need of each valid result. A field that this thread has seen
 * vary is never noted again, so ordinary data soon costs one lookup a value. */
#include "batch/signals.h"

#include "finding/signal_list.h"
#include "text/utf8.h"
#include "json/equal.h"
#include "json/name.h"
#include "json/pointer.h"
#include "json/writer.h"

enum {
    /* So sparse that nearly all paths have their first slot. */
    KNOWN_SLOTS = 4 * MOST_BATCH_FIELDS,
    MOST_FIELD_DEPTH = 8,
    EXAMPLE_CHARACTERS = 24,
    LEAST_TELLING_BYTES = 40 /* Of text in an output. Less is a label, which rightly recurs. */
};

/* Open addressing. A path is odd, and is stored without that bit once its field has varied, so the
 * usual lookup touches one word. */
typedef struct KnownFields {
    uint64_t paths[KNOWN_SLOTS]; /* 0 in an empty slot. */
    uint64_t values[KNOWN_SLOTS];
} KnownFields;

/* The way to a value. The links live on the stack. */
typedef struct Way {
    const struct Way *outer;
    const JsonValue *name; /* NULL for an item. */
    uint64_t hash;
    unsigned depth;
} Way;

BatchNotes batch_notes_make(const Allocator *allocator) {
    Buffer empty = buffer_make(allocator);
    return (BatchNotes){
        .fields = empty, .outputs = empty, .drafts = empty, .ids = empty, .scratch = empty};
}

void batch_notes_free(BatchNotes *notes) {
    memory_release(notes->fields.allocator, notes->known);
    buffer_free(&notes->fields);
    buffer_free(&notes->outputs);
    buffer_free(&notes->drafts);
    buffer_free(&notes->ids);
    buffer_free(&notes->scratch);
}

size_t batch_copy_text(char *field, size_t size, Text text) {
    size_t length = text.length < size ? text.length : size;
    while (length < text.length && length > 0 && utf8_is_continuation(text.bytes[length])) {
        length--;
    }
    memcpy(field, text.bytes, length);
    return length;
}

static void write_path(Buffer *out, const Way *way) {
    if (way->outer) {
        write_path(out, way->outer);
        pointer_append_name(out, way->name ? json_text(way->name) : TEXT("*"));
    }
}

/* What the field would be, if it never varied. One with a single allowed value is nothing. */
static void classify(BatchSignal *draft, const Result *result, const JsonValue *value,
                     Buffer *scratch) {
    draft->code = SIGNAL_CODE_CONSTANT_FIELD;
    draft->severity = SEVERITY_LOW;
    if (json_is(value, JSON_STRING) && value->length >= LEAST_TELLING_BYTES) {
        draft->severity = SEVERITY_MEDIUM;
    }
    for (const SchemaMatch *match = matches_of(result->matches, value); match;
         match = match->next) {
        const ValueSet *options = match->node->enumeration;
        if (match->node->constant || (options && options->count == 1)) {
            draft->severity = SEVERITY_OFF;
            return;
        }
        if (options && json_equal(options->first, value, scratch)) {
            draft->code = "enum_first_value";
            draft->severity = SEVERITY_MEDIUM;
        }
    }
    draft->severity = signal_filter_apply(result->filter, draft->code, draft->severity, value);
}

static void add_draft(BatchNotes *notes, const Result *result, const Way *way,
                      const JsonValue *value) {
    BatchSignal *draft = BUFFER_PUSH(&notes->drafts, BatchSignal);
    if (!draft) {
        return;
    }
    Buffer *scratch = &notes->scratch;
    scratch->length = 0;
    classify(draft, result, value, scratch);
    write_path(scratch, way);
    draft->path_length = batch_copy_text(draft->path, sizeof draft->path, buffer_text(scratch));
    scratch->length = 0;
    json_write_excerpt(scratch, value, EXAMPLE_CHARACTERS);
    draft->example_length =
        batch_copy_text(draft->example, sizeof draft->example, buffer_text(scratch));
}

static ALWAYS_INLINE size_t first_slot(uint64_t path) {
    return (size_t)(path >> 32) % KNOWN_SLOTS;
}

static ALWAYS_INLINE uint64_t as_varying(uint64_t path) {
    return path ^ 1;
}

/* Once this thread alone has met MOST_BATCH_FIELDS paths, the fold's table is full too. */
static NEVER_INLINE void note_steady_field(BatchNotes *notes, const Result *result, const Way *way,
                                           const JsonValue *value, size_t slot) {
    KnownFields *known = notes->known;
    FieldNote *note = BUFFER_PUSH(&notes->fields, FieldNote);
    if (!note) {
        return;
    }
    *note = (FieldNote){way->hash | 1, json_hash(value), notes->result_count, false};
    if (known->paths[slot] != 0) {
        known->paths[slot] =
            known->values[slot] == note->value ? note->path : as_varying(note->path);
    } else if (notes->known_count < MOST_BATCH_FIELDS) {
        notes->known_count++;
        known->paths[slot] = note->path;
        known->values[slot] = note->value;
        note->has_draft = true;
        add_draft(notes, result, way, value);
    }
}

static ALWAYS_INLINE void note_field(BatchNotes *notes, const Result *result, const Way *way,
                                     const JsonValue *value) {
    const uint64_t *paths = notes->known->paths;
    uint64_t path = way->hash | 1;
    for (size_t slot = first_slot(path); paths[slot] != as_varying(path);
         slot = (slot + 1) % KNOWN_SLOTS) {
        if (paths[slot] == path || paths[slot] == 0) {
            note_steady_field(notes, result, way, value, slot);
            return;
        }
    }
}

static void note_fields(BatchNotes *notes, const Result *result, const Way *way,
                        const JsonValue *container) {
    bool is_object = json_is(container, JSON_OBJECT);
    Way inner = {way, NULL, hash_mix(way->hash, 1), way->depth + 1};
    const JsonValue *end = json_next(container);
    for (const JsonValue *part = container + 1; part != end; part = json_next(part)) {
        if (is_object) {
            inner.name = part++;
            inner.hash = hash_mix(way->hash, load_word(inner.name));
        }
        if (!(part->tag & JSON_CONTAINER) || part->length == 0) {
            note_field(notes, result, &inner, part);
        } else if (inner.depth < MOST_FIELD_DEPTH) {
            note_fields(notes, result, &inner, part);
        }
    }
}

static bool holds_text(const JsonValue *root) {
    size_t bytes = 0;
    for (const JsonValue *value = root; value != json_next(root); value++) {
        bytes += json_is(value, JSON_STRING) ? value->length : 0;
        if (bytes >= LEAST_TELLING_BYTES) {
            return true;
        }
    }
    return false;
}

static void note_output(BatchNotes *notes, const Result *result, uint64_t tool) {
    Severity usual = holds_text(result->value) ? SEVERITY_MEDIUM : SEVERITY_LOW;
    size_t start = notes->ids.length;
    json_write_excerpt(&notes->ids, result->id, EXAMPLE_CHARACTERS);
    OutputNote note = {
        hash_mix(tool, load_word(result->sha256)), json_hash(result->id), notes->ids.length - start,
        signal_filter_apply(result->filter, SIGNAL_CODE_SAME_OUTPUT, usual, result->value)};
    buffer_append(&notes->outputs, (Text){(const char *)&note, sizeof note});
}

void batch_notes_add(BatchNotes *notes, const Result *result) {
    if (result->content == CONTENT_UNJUDGED) {
        return;
    }
    if (!notes->known) {
        notes->known = memory_allocate_zeroed(notes->fields.allocator, sizeof(KnownFields));
        notes->fields.failed |= !notes->known;
    }
    notes->result_count++;
    Way root = {.hash = result->tool.bytes ? text_hash(result->tool) : 0};
    if (notes->known && json_is(result->value, JSON_CONTAINER)) {
        note_fields(notes, result, &root, result->value);
    } else if (notes->known) {
        note_field(notes, result, &root, result->value);
    }
    if (result->id && result->has_sha256) {
        note_output(notes, result, root.hash);
    }
}
