/* Compares two contracts: it pairs their schemas, and in each direction tries a proof and then, if
 * that fails, looks for witnesses. Only a finished proof gives `compatible`, and only a value that
 * the evaluator has confirmed gives `breaking`. */
#include "diff/prover.h"

#include "json/writer.h"

enum {
    DEFAULT_STEPS = 20 * 1000 * 1000,
    MOST_FAULTS = 200 /* Of one witness, among which the one to tell is chosen. */
};

typedef struct {
    const Contract *producer;
    const Contract *consumer;
    const DiffOptions *options;
    DiffVerdict verdict;
    Buffer labels;
    Buffer witnesses;
    Buffer doubts;
    bool has_most_witnesses; /* For some pair of schemas, so the search stopped there. */
    bool is_out_of_memory;
} Direction;

const char *diff_verdict_name(DiffVerdict verdict) {
    static const char *const names[] = {"compatible", "unknown", "breaking"};
    return names[verdict];
}

static Prover prover_make(const Direction *direction, const SchemaNode *producer,
                          const SchemaNode *consumer) {
    const Schema *schema = &direction->producer->schema;
    const Allocator *allocator = schema->arena.allocator;
    SolverOptions solving = {.asserts_formats = direction->options->asserts_formats};
    Prover prover = {.solver = solver_make(schema, &solving),
                     .options = *direction->options,
                     .producer = producer,
                     .consumer = consumer,
                     .labels = buffer_text(&direction->labels),
                     .witnesses = buffer_make(allocator),
                     .doubts = buffer_make(allocator),
                     .trace = trace_make(allocator),
                     .form = form_writer_make(allocator, schema->options.limits.depth),
                     .findings = findings_make(allocator, MOST_FAULTS)};
    uint64_t steps = prover.options.most_steps ? prover.options.most_steps : DEFAULT_STEPS;
    prover.solver.steps = steps > INT64_MAX ? INT64_MAX : (int64_t)steps;
    prover.trace.most_faults = MOST_FAULTS;
    return prover;
}

static void append_entries(Buffer *out, const Buffer *entries) {
    if (entries->length > 0) {
        json_write_comma(out);
        buffer_append(out, buffer_text(entries));
    }
    out->failed |= entries->failed;
}

/* Takes the prover's answer, and frees it. */
static void conclude(Direction *direction, Prover *prover, bool is_proved) {
    DiffVerdict verdict = DIFF_COMPATIBLE;
    if (prover->witness_count > 0) {
        verdict = DIFF_BREAKING;
        append_entries(&direction->witnesses, &prover->witnesses);
    } else if (!is_proved) {
        verdict = DIFF_UNKNOWN;
        append_entries(&direction->doubts, &prover->doubts);
    }
    direction->verdict = verdict > direction->verdict ? verdict : direction->verdict;
    direction->has_most_witnesses |= prover->witness_count >= MOST_WITNESSES;
    direction->is_out_of_memory |= solver_failed(&prover->solver) || direction->labels.failed;
    solver_free(&prover->solver);
    buffer_free(&prover->witnesses);
    buffer_free(&prover->doubts);
    buffer_free(&prover->trace.units);
    form_writer_free(&prover->form);
    findings_free(&prover->findings);
}

static bool is_dynamic(const Contract *contract) {
    return contract->schema.used[KEYWORD_DYNAMIC_REF] ||
           contract->schema.used[KEYWORD_RECURSIVE_REF];
}

/* What a dynamic reference means depends on the way to it, which the proof does not follow. So such
 * schemas are compatible only if they are the same part of the same documents. */
static bool are_same_documents(const Direction *direction, Prover *prover) {
    const SchemaDocument *ours = direction->producer->schema.documents;
    const SchemaDocument *theirs = direction->consumer->schema.documents;
    const SchemaNode *producer = prover->producer;
    const SchemaNode *consumer = prover->consumer;
    bool is_same = producer && nodes_are_same(prover, producer, consumer) &&
                   producer->resource->document == ours && consumer->resource->document == theirs &&
                   producer->source - ours->json.root == consumer->source - theirs->json.root;
    for (; is_same && ours && theirs; ours = ours->next, theirs = theirs->next) {
        is_same = text_equal(ours->text, theirs->text);
    }
    return is_same && !ours && !theirs;
}

static void look_for_witnesses(Prover *prover, const Side *root) {
    Place place = {0};
    explain(prover, root, prover->consumer, &place);
    if (prover->witness_count == 0 && prover->solver.steps >= 0) {
        Goal whole = {prover, root, prover->consumer, &place, false};
        /* A doubt about the whole adds nothing to those about its parts. */
        size_t length = prover->doubts.length;
        witness_search(&whole, &(Doubt){.keyword = KEYWORD_NONE});
        prover->doubts.length = length > 0 ? length : prover->doubts.length;
    }
}

static void compare_schemas(Direction *direction, const SchemaNode *producer,
                            const SchemaNode *consumer) {
    Prover prover = prover_make(direction, producer, consumer);
    Solver *solver = &prover.solver;
    int64_t for_witnesses = solver->steps / 2;
    solver->steps -= for_witnesses;
    Side root = side_of_root(&prover);
    bool has_dynamic = is_dynamic(direction->producer) || is_dynamic(direction->consumer);
    bool is_proved =
        has_dynamic ? are_same_documents(direction, &prover) : prove(&prover, &root, consumer);
    bool is_cut_short = solver->steps < 0;
    is_proved = is_proved && !is_cut_short;
    if (!is_proved && !solver_failed(solver)) {
        solver->steps = for_witnesses + (is_cut_short ? 0 : solver->steps);
        if (has_dynamic) {
            answer_add_doubt(&prover, NULL, NULL, KEYWORD_NONE,
                             "the proof does not follow dynamic references");
        }
        look_for_witnesses(&prover, &root);
        if (is_cut_short || solver->steps < 0) {
            prover.doubt_count = 0;
            answer_add_doubt(&prover, NULL, NULL, KEYWORD_NONE, "the budget of steps ran out");
        }
    }
    conclude(direction, &prover, is_proved);
}

static void report_lost_tool(Direction *direction, const Tool *tool) {
    Prover prover = prover_make(direction, tool->arguments, NULL);
    Side root = side_of_root(&prover);
    Text value = search_part(&prover.solver, &root.shape, 0);
    if (value.bytes) {
        answer_add_lost_tool(&prover, value);
    } else {
        answer_add_doubt(&prover, NULL, NULL, KEYWORD_NONE,
                         "the other list has no tool of this name, but no call of it was found");
    }
    conclude(direction, &prover, false);
}

static void compare_tool(Direction *direction, const Tool *tool) {
    const Tool *other = contract_find_tool(direction->consumer, tool->name);
    json_write_text_member(&direction->labels, "tool", tool->name);
    if (other) {
        compare_schemas(direction, tool->arguments, other->arguments);
    } else {
        report_lost_tool(direction, tool);
    }
    if (other && other->result) {
        json_write_text_member(&direction->labels, "part", TEXT("result"));
        compare_schemas(direction, tool->result, other->result);
    }
    buffer_clear(&direction->labels);
}

/* The schema of an answer that is no call. A lone tool also lends its arguments as the root. */
static const SchemaNode *answer_schema(const Contract *contract) {
    bool is_lent = contract->tool_count > 0 && contract->tools[0].arguments == contract->root;
    return is_lent ? NULL : contract->root;
}

static void compare_roots(Direction *direction, const SchemaNode *producer,
                          const SchemaNode *consumer) {
    if (producer && consumer) {
        compare_schemas(direction, producer, consumer);
    } else if (producer || consumer) {
        Prover prover = prover_make(direction, producer, consumer);
        answer_add_doubt(&prover, NULL, NULL, KEYWORD_NONE,
                         "only one of the two has a schema for an answer that is no tool call");
        conclude(direction, &prover, false);
    }
}

static void compare_contracts(Direction *direction) {
    const Contract *producer = direction->producer;
    const Contract *consumer = direction->consumer;
    bool has_plain_schema = producer->tool_count == 0 || consumer->tool_count == 0;
    if (has_plain_schema && producer->root && consumer->root &&
        (!answer_schema(producer) || !answer_schema(consumer))) {
        compare_schemas(direction, producer->root, consumer->root);
        return;
    }
    for (size_t index = 0; index < producer->tool_count; index++) {
        compare_tool(direction, &producer->tools[index]);
    }
    compare_roots(direction, answer_schema(producer), answer_schema(consumer));
}

static DiffVerdict write_direction(Buffer *out, const char *name, const Contract *producer,
                                   const Contract *consumer, const DiffOptions *options) {
    const Allocator *allocator = producer->schema.arena.allocator;
    Direction direction = {.producer = producer,
                           .consumer = consumer,
                           .options = options,
                           .labels = buffer_make(allocator),
                           .witnesses = buffer_make(allocator),
                           .doubts = buffer_make(allocator)};
    compare_contracts(&direction);
    json_write_name(out, name);
    buffer_format(out, "{\"verdict\":\"%s\",\"witnesses\":[", diff_verdict_name(direction.verdict));
    append_entries(out, &direction.witnesses);
    buffer_append_string(out, "],\"unknown\":[");
    append_entries(out, &direction.doubts);
    buffer_append_byte(out, ']');
    if (direction.has_most_witnesses) {
        buffer_format(out, ",\"stopped_at\":%d", MOST_WITNESSES);
    }
    buffer_append_byte(out, '}');
    out->failed |= direction.is_out_of_memory;
    buffer_free(&direction.labels);
    buffer_free(&direction.witnesses);
    buffer_free(&direction.doubts);
    return direction.verdict;
}

Status diff_contracts(const Contract *old_contract, const Contract *new_contract,
                      const DiffOptions *options, Buffer *out, DiffVerdicts *verdicts) {
    buffer_append_byte(out, '{');
    verdicts->backward = write_direction(out, "backward", old_contract, new_contract, options);
    verdicts->forward = write_direction(out, "forward", new_contract, old_contract, options);
    buffer_append_byte(out, '}');
    if (out->failed) {
        *verdicts = (DiffVerdicts){DIFF_UNKNOWN, DIFF_UNKNOWN};
        return STATUS_NO_MEMORY;
    }
    return STATUS_OK;
}
