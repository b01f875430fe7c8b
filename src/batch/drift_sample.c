/* Leaves the ignored parts out of a value, and fingerprints the rest. */
#include "batch/drift_sample.h"

#include "json/canonical.h"
#include "json/exact.h"
#include "json/pointer.h"
#include "json/writer.h"

Sampler sampler_make(const Contract *contract, const Text *ignored, size_t ignored_count) {
    const Allocator *allocator = &contract->allocator;
    return (Sampler){
        .ignored = ignored,
        .ignored_count = ignored_count,
        .pointers = buffer_make(allocator),
        .value = buffer_make(allocator),
        .exact = buffer_make(allocator),
        .scratch = buffer_make(allocator),
        .reader = json_reader_within(allocator, cpu_features(), &contract->options.schema.limits),
    };
}

void sampler_free(Sampler *sampler) {
    buffer_free(&sampler->pointers);
    buffer_free(&sampler->value);
    buffer_free(&sampler->exact);
    buffer_free(&sampler->scratch);
    json_reader_free(&sampler->reader);
}

static void push_pointer(Sampler *sampler, Text pointer) {
    Text *slot = BUFFER_PUSH(&sampler->pointers, Text);
    if (slot) {
        *slot = pointer;
    }
}

/* Pushes the rest of each pointer from `first` on that leads through `name`. True if one ends
 * there, so that the member or item is ignored. */
static bool step_pointers(Sampler *sampler, size_t first, Text name) {
    size_t end = BUFFER_COUNT(&sampler->pointers, Text);
    for (size_t index = first; index < end; index++) {
        Text rest = BUFFER_ITEMS(&sampler->pointers, Text)[index];
        Text token;
        if (pointer_next_token(&rest, &token) &&
            (text_is(token, "*") || pointer_token_is(token, name))) {
            if (rest.length == 0) {
                return true;
            }
            push_pointer(sampler, rest);
        }
    }
    return false;
}

static void write_kept(Sampler *sampler, const JsonValue *value, size_t first);

static void write_kept_members(Sampler *sampler, const JsonValue *object, size_t first) {
    Buffer *out = &sampler->value;
    size_t end = BUFFER_COUNT(&sampler->pointers, Text);
    buffer_append_byte(out, '{');
    JSON_EACH_MEMBER(name, object) {
        if (!step_pointers(sampler, first, json_text(name))) {
            json_write_comma(out);
            json_write_value(out, name);
            buffer_append_byte(out, ':');
            write_kept(sampler, json_value_of(name), end);
        }
        sampler->pointers.length = end * sizeof(Text);
    }
    buffer_append_byte(out, '}');
}

/* An ignored item leaves a null where a kept one follows, which so keeps its index. */
static void write_kept_items(Sampler *sampler, const JsonValue *array, size_t first) {
    Buffer *out = &sampler->value;
    size_t end = BUFFER_COUNT(&sampler->pointers, Text);
    buffer_append_byte(out, '[');
    size_t kept_length = out->length;
    size_t index = 0;
    JSON_EACH_ITEM(item, array) {
        sampler->scratch.length = 0;
        buffer_append_unsigned(&sampler->scratch, index++);
        json_write_comma(out);
        if (step_pointers(sampler, first, buffer_text(&sampler->scratch))) {
            buffer_append(out, TEXT("null"));
        } else {
            write_kept(sampler, item, end);
            kept_length = out->length;
        }
        sampler->pointers.length = end * sizeof(Text);
    }
    out->length = kept_length;
    buffer_append_byte(out, ']');
}

/* The pointers from `first` on are those that lead into `value`. */
static void write_kept(Sampler *sampler, const JsonValue *value, size_t first) {
    if (first == BUFFER_COUNT(&sampler->pointers, Text) || !json_is(value, JSON_CONTAINER)) {
        json_write_value(&sampler->value, value);
    } else if (json_is(value, JSON_OBJECT)) {
        write_kept_members(sampler, value, first);
    } else {
        write_kept_items(sampler, value, first);
    }
}

bool sampler_fingerprint(Sampler *sampler, Text label, const JsonValue *value,
                         uint8_t digest[SHA256_BYTES]) {
    buffer_clear(&sampler->exact);
    buffer_clear(&sampler->scratch);
    if (label.bytes) {
        json_write_string(&sampler->exact, label);
    }
    buffer_append_byte(&sampler->exact, '[');
    json_write_exact(&sampler->exact, value, &sampler->scratch);
    sha256_of(buffer_text(&sampler->exact), sampler->reader.cpu, digest);
    return !sampler->exact.failed;
}

static bool write_sample_value(Sampler *sampler, const JsonValue *value) {
    buffer_clear(&sampler->pointers);
    buffer_clear(&sampler->value);
    buffer_clear(&sampler->scratch);
    for (size_t index = 0; index < sampler->ignored_count; index++) {
        push_pointer(sampler, sampler->ignored[index]);
    }
    write_kept(sampler, value, 0);
    return !sampler->value.failed && !sampler->pointers.failed && !sampler->scratch.failed;
}

/* Gives the value that the sampler has written, and its canonical hash. */
static Status read_kept(Sampler *sampler, const JsonValue **value, uint8_t digest[SHA256_BYTES]) {
    JsonDocument document;
    JsonError error;
    Status status = json_read(&sampler->reader, buffer_text(&sampler->value), &document, &error);
    if (status != STATUS_OK) {
        return status;
    }
    CanonicalNotes notes;
    buffer_clear(&sampler->scratch);
    *value = document.root;
    return json_hash_canonical(*value, sampler->reader.cpu, &sampler->scratch, &notes, digest);
}

Status sampler_take(Sampler *sampler, const Result *result, Sample *sample) {
    *sample = (Sample){0};
    if (result->reply != REPLY_OK || result->validity != VALIDITY_VALID || !result->has_sha256) {
        return STATUS_OK;
    }
    const JsonValue *value = result->value;
    if (!write_sample_value(sampler, value)) {
        return STATUS_NO_MEMORY;
    }
    sample->value = buffer_text(&sampler->value);
    sample->tool = result->tool;
    memcpy(sample->sha256, result->sha256, SHA256_BYTES);
    Status status =
        sampler->ignored_count > 0 ? read_kept(sampler, &value, sample->sha256) : STATUS_OK;
    if (status == STATUS_OK &&
        !sampler_fingerprint(sampler, sample->tool, value, sample->fingerprint)) {
        return STATUS_NO_MEMORY;
    }
    return status;
}
