/* A schema, and a text. Watching the text in pieces agrees with reading and evaluating it whole. */
#include "eval/evaluator.h"
#include "fuzz.h"
#include "live/watcher.h"
#include "schema/schema.h"

static WatchState watch(Watcher *watcher, const SchemaNode *root, Text text, size_t piece_bytes) {
    size_t used;
    watcher_begin(watcher, root);
    while (text.length > 0) {
        size_t size = piece_bytes < text.length ? piece_bytes : text.length;
        watcher_feed(watcher, text_slice(text, 0, size), &used);
        REQUIRE(used <= size);
        text = text_from(text, size);
    }
    return watcher_feed(watcher, TEXT(" "), &used);
}

static void require_sound_output(Watcher *watcher) {
    Buffer partial = buffer_make(&system_allocator);
    watcher_write_partial(watcher, &partial);
    if (partial.length > 0) {
        require_json(partial.bytes, partial.length);
    }
    buffer_free(&partial);
    for (WatchElement element; watcher_next_element(watcher, &element);) {
        require_json(element.json.bytes, element.json.length);
    }
    FindingList findings = findings_make(&system_allocator, DEFAULT_LIMITS.findings);
    WatchLoss loss = watcher_loss(watcher);
    REQUIRE(watcher_explain(watcher, &findings) == STATUS_OK);
    REQUIRE((findings_count(&findings) > 0) == (loss == LOSS_FORM || loss == LOSS_DUPLICATE));
    findings_free(&findings);
}

static void compare(Watcher *watcher, const SchemaNode *root, Text text, const Limits *limits) {
    WatchState state = watch(watcher, root, text, SIZE_MAX);
    size_t length = watcher_text(watcher).length;
    REQUIRE(watch(watcher, root, text, 1 + text.length % 3) == state);
    REQUIRE(watcher_text(watcher).length == length);

    JsonReader reader = json_reader_within(&system_allocator, 0, limits);
    Evaluator evaluator = evaluator_make(&system_allocator, limits);
    evaluator.steps = limits_step_budget(limits, text.length);
    JsonDocument document;
    JsonError error;
    if (json_read_first(&reader, text, &document, &error) != STATUS_OK ||
        document.duplicate_count > 0) {
        REQUIRE(state != WATCH_WHOLE);
    } else {
        /* An invalid value may come out whole, if the watcher's budget ran out. */
        REQUIRE(state != WATCH_ALIVE && watcher_loss(watcher) <= LOSS_FORM);
        REQUIRE(state == WATCH_WHOLE || evaluate(&evaluator, root, document.root) != OUTCOME_VALID);
        REQUIRE(state == WATCH_LOST || length == document.end);
    }
    require_sound_output(watcher);
    evaluator_free(&evaluator);
    json_reader_free(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = input_of(data, size);
    Text source = take_part(&text);
    SchemaOptions options = {.dialect = DIALECT_2020_12, .limits = DEFAULT_LIMITS};
    options.limits.steps_per_byte = 2;
    Schema schema;
    const SchemaNode *root = NULL;
    if (schema_open(&schema, &system_allocator, source, &options) == STATUS_OK &&
        schema_compile(&schema, schema_text_root(&schema), options.dialect, &root) == STATUS_OK) {
        WatchOptions watching = {.limits = options.limits, .elements = TEXT("/*")};
        Watcher *watcher = watcher_create(&system_allocator, &watching);
        REQUIRE(watcher);
        compare(watcher, root, text, &options.limits);
        watcher_free(watcher);
    }
    schema_free(&schema);
    return 0;
}
