/* An input's records may be spread over threads, so each thread notes what its own gave, and the
 * notes are joined in input order. Inputs are told apart by the address of their name. */
#include "host/parallel/yields.h"

#include "gate/result.h"

void yields_note(Buffer *yields, Text source, bool has_result) {
    size_t count = BUFFER_COUNT(yields, Yield);
    Yield *last = count > 0 ? &BUFFER_ITEMS(yields, Yield)[count - 1] : NULL;
    if (last && last->source.bytes == source.bytes) {
        last->has_result |= has_result;
        return;
    }
    Yield *added = BUFFER_PUSH(yields, Yield);
    if (added) {
        *added = (Yield){source, has_result};
    }
}

void yield_watch_end(YieldWatch *watch, Buffer *errors) {
    Yield ended = watch->current;
    watch->current = (Yield){0};
    if (!ended.source.bytes || ended.has_result) {
        return;
    }
    Text name = text_is(ended.source, "-") ? TEXT("standard input") : ended.source;
    Buffer text = buffer_make(&system_allocator);
    buffer_format(&text, "%.*s: %s", TEXT_ARGUMENTS(name), ALL_LEFT_OUT);
    watch->inputs->append_message(errors, &(HostMessage){.text = buffer_text(&text)});
    errors->failed |= text.failed;
    buffer_free(&text);
    watch->had_trouble = true;
}

void yield_watch_add(YieldWatch *watch, Buffer *yields, Buffer *errors) {
    for (size_t index = 0; index < BUFFER_COUNT(yields, Yield); index++) {
        const Yield *next = &BUFFER_ITEMS(yields, Yield)[index];
        if (next->source.bytes != watch->current.source.bytes) {
            yield_watch_end(watch, errors);
            watch->current.source = next->source;
        }
        watch->current.has_result |= next->has_result;
    }
    errors->failed |= yields->failed;
    buffer_clear(yields);
}
