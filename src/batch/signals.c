/* Folds the notes of a batch into its signals. */
#include "batch/signals.h"
#include "finding/signal_list.h"

enum {
    FIELD_SLOTS = 8 * MOST_BATCH_FIELDS,
    LEAST_STUCK_RESULTS = 5,
    IDS_SHOWN = 3
};

typedef struct {
    BatchSignal signal;
    uint64_t path;
    uint64_t value;
    uint64_t last_result;
    bool varies;
} BatchField;

/* A slot holds the last output that came to it, until one recurs; that one stays. */
typedef struct BatchOutputGroup {
    uint64_t output;
    uint64_t first_id;
    uint64_t last_id;
    BatchSignal signal;
} BatchOutputGroup;

BatchSignals batch_signals_make(const Allocator *allocator) {
    return (BatchSignals){.allocator = allocator, .fields = buffer_make(allocator)};
}

void batch_signals_free(BatchSignals *signals) {
    buffer_free(&signals->fields);
    memory_release(signals->allocator, signals->field_slots);
    memory_release(signals->allocator, signals->outputs);
}

/* A slot holds one more than the field's index, or 0. */
static uint16_t *find_slot(const BatchSignals *signals, uint64_t path) {
    const BatchField *fields = BUFFER_ITEMS(&signals->fields, BatchField);
    size_t slot = (size_t)(path >> 32) % FIELD_SLOTS;
    while (signals->field_slots[slot] && fields[signals->field_slots[slot] - 1].path != path) {
        slot = (slot + 1) % FIELD_SLOTS;
    }
    return &signals->field_slots[slot];
}

static void fold_field(BatchSignals *signals, const FieldNote *note, const BatchSignal *draft) {
    uint16_t *slot = find_slot(signals, note->path);
    if (!*slot && draft && BUFFER_COUNT(&signals->fields, BatchField) < MOST_BATCH_FIELDS) {
        BatchField *added = BUFFER_PUSH(&signals->fields, BatchField);
        if (added) {
            *added = (BatchField){.signal = *draft, .path = note->path, .value = note->value};
            added->signal.results = 0;
            *slot = (uint16_t)BUFFER_COUNT(&signals->fields, BatchField);
        }
    }
    if (*slot) {
        BatchField *field = &BUFFER_ITEMS(&signals->fields, BatchField)[*slot - 1];
        uint64_t result = signals->result_count + note->result;
        field->varies |= field->value != note->value;
        field->signal.results += field->last_result != result;
        field->last_result = result;
    }
}

static void show_id(BatchSignal *signal, Text id) {
    size_t length = signal->example_length;
    if (length > 0 && length + 2 + id.length > sizeof signal->example) {
        return;
    }
    length += batch_copy_text(signal->example + length, 2, length > 0 ? TEXT(", ") : TEXT(""));
    length += batch_copy_text(signal->example + length, sizeof signal->example - length, id);
    signal->example_length = length;
}

static void fold_output(BatchSignals *signals, const OutputNote *note, Text id) {
    BatchOutputGroup *group = &signals->outputs[(note->output >> 32) % MOST_BATCH_OUTPUTS];
    BatchSignal *signal = &group->signal;
    if (group->output != note->output && signal->results < 2) {
        group->output = note->output;
        group->first_id = note->id;
        signal->code = SIGNAL_CODE_SAME_OUTPUT;
        signal->severity = note->severity;
        signal->results = 0;
        signal->example_length = 0;
    } else if (group->output != note->output || group->first_id == note->id ||
               group->last_id == note->id) {
        return;
    }
    group->last_id = note->id;
    if (signal->results++ < IDS_SHOWN) {
        show_id(signal, id);
    }
}

static bool make_tables(BatchSignals *signals, const BatchNotes *notes) {
    if (!signals->field_slots && notes->fields.length > 0) {
        signals->field_slots =
            memory_allocate_zeroed(signals->allocator, FIELD_SLOTS * sizeof(uint16_t));
    }
    if (!signals->outputs && notes->outputs.length > 0) {
        signals->outputs = memory_allocate_zeroed(signals->allocator,
                                                  MOST_BATCH_OUTPUTS * sizeof(BatchOutputGroup));
    }
    return (signals->field_slots || notes->fields.length == 0) &&
           (signals->outputs || notes->outputs.length == 0);
}

bool batch_signals_fold(BatchSignals *signals, BatchNotes *notes) {
    if (notes->fields.failed || notes->outputs.failed || notes->drafts.failed ||
        notes->ids.failed || notes->scratch.failed || !make_tables(signals, notes)) {
        return false;
    }
    const BatchSignal *draft = BUFFER_ITEMS(&notes->drafts, BatchSignal);
    for (size_t index = 0; index < BUFFER_COUNT(&notes->fields, FieldNote); index++) {
        const FieldNote *note = &BUFFER_ITEMS(&notes->fields, FieldNote)[index];
        fold_field(signals, note, note->has_draft ? draft++ : NULL);
    }
    Text ids = buffer_text(&notes->ids);
    for (size_t index = 0; index < BUFFER_COUNT(&notes->outputs, OutputNote); index++) {
        const OutputNote *note = &BUFFER_ITEMS(&notes->outputs, OutputNote)[index];
        fold_output(signals, note, text_slice(ids, 0, note->id_length));
        ids = text_from(ids, note->id_length);
    }
    signals->result_count += notes->result_count;
    notes->result_count = 0;
    notes->fields.length = notes->outputs.length = notes->drafts.length = notes->ids.length = 0;
    return !signals->fields.failed;
}

typedef struct {
    const BatchSignal **found;
    size_t count;
    size_t most;
    Severity least;
} Ranking;

static bool outranks(const BatchSignal *left, const BatchSignal *right) {
    return left->severity != right->severity ? left->severity > right->severity
                                             : left->results > right->results;
}

static void rank(Ranking *ranking, const BatchSignal *signal) {
    if (signal->severity < ranking->least) {
        return;
    }
    size_t place = ranking->count;
    ranking->count += ranking->count < ranking->most;
    for (; place > 0 && outranks(signal, ranking->found[place - 1]); place--) {
        if (place < ranking->most) {
            ranking->found[place] = ranking->found[place - 1];
        }
    }
    if (place < ranking->most) {
        ranking->found[place] = signal;
    }
}

size_t batch_signals_list(const BatchSignals *signals, Severity least, const BatchSignal **found,
                          size_t most) {
    Ranking ranking = {found, 0, most, least};
    for (size_t index = 0; index < BUFFER_COUNT(&signals->fields, BatchField); index++) {
        const BatchField *field = &BUFFER_ITEMS(&signals->fields, BatchField)[index];
        if (!field->varies && field->signal.results >= LEAST_STUCK_RESULTS) {
            rank(&ranking, &field->signal);
        }
    }
    for (size_t index = 0; signals->outputs && index < MOST_BATCH_OUTPUTS; index++) {
        if (signals->outputs[index].signal.results > 1) {
            rank(&ranking, &signals->outputs[index].signal);
        }
    }
    return ranking.count;
}
