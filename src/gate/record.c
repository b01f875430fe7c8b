/* From a record to the outputs within it: those that `at` points to, and an envelope's answers. */
#include "base/clear.h"
#include "gate/pipeline.h"
#include "schema/declared.h"
#include "json/pointer.h"
#include "json/writer.h"

/* The element that a "*" of `at` stands for at present. The links live on the stack. */
typedef struct Binding {
    const JsonValue *container;
    const JsonValue *element;
    size_t index;
    const struct Binding *outer;
} Binding;

enum {
    MOST_STARS = 32,
    MOST_MEMBERS_SHOWN = 12,
    LONGEST_NAME_SHOWN = 40
};

static size_t count_bindings(const Binding *binding) {
    return binding ? 1 + count_bindings(binding->outer) : 0;
}

/* In an array, a negative index counts from the end. In an object it is a name like any other. */
static const JsonValue *step(const JsonValue *container, Text token) {
    size_t back = 0;
    if (json_is(container, JSON_ARRAY) && text_starts_with(token, TEXT("-")) &&
        pointer_read_index(text_from(token, 1), &back)) {
        return back <= container->length ? json_item(container, container->length - back) : NULL;
    }
    return pointer_step(container, token);
}

/* The n-th "*" of `id` or `context_at` follows the n-th of `at`. */
static const JsonValue *step_with_star(const JsonValue *container, const Binding *binding,
                                       size_t star) {
    size_t count = count_bindings(binding);
    if (star >= count) {
        return NULL;
    }
    for (; count > star + 1; count--) {
        binding = binding->outer;
    }
    return container == binding->container ? binding->element
                                           : json_item(container, binding->index);
}

static const JsonValue *follow_beside(const JsonValue *value, Text pointer, const Binding *binding,
                                      bool *is_in_doubt) {
    size_t stars = 0;
    for (Text token; value && pointer_next_token(&pointer, &token);) {
        if (is_in_doubt) {
            *is_in_doubt |= json_had_duplicates(value);
        }
        value = text_is(token, "*") ? step_with_star(value, binding, stars++) : step(value, token);
    }
    return json_is(value, JSON_NULL) ? NULL : value;
}

/* What the record lacks is looked for in the element, which is what people mean. */
static const JsonValue *find_beside(const Checker *checker, Text pointer, const Binding *binding) {
    if (!pointer.bytes) {
        return NULL;
    }
    const JsonValue *found =
        follow_beside(checker->parses[LEVEL_RECORD].document.root, pointer, binding, NULL);
    return found || !binding ? found : follow_beside(binding->element, pointer, NULL, NULL);
}

static void enter_output(Checker *checker, const Binding *binding) {
    Run *run = &checker->run;
    run->element = binding ? binding->element : NULL;
    run->id = find_beside(checker, run->record->reading.id, binding);
    run->group = find_beside(checker, run->record->reading.group_by, binding);
    run->context = find_beside(checker, run->record->reading.context_at, binding);
    run->expected = find_beside(checker, run->record->reading.expected, binding);
}

/* An element that is itself the output is not searched, or a model could choose its own schema. */
static bool enter_schema(Checker *checker, const JsonValue *output, const Binding *binding) {
    Text pointer = checker->run.record->reading.schema_at;
    bool is_in_doubt = false;
    const JsonValue *schema =
        follow_beside(checker->parses[LEVEL_RECORD].document.root, pointer, binding, &is_in_doubt);
    if (!schema && binding && binding->element != output) {
        schema = follow_beside(binding->element, pointer, NULL, &is_in_doubt);
    }
    return record_use_schema(checker, schema, is_in_doubt);
}

static bool root_names_string(const Contract *contract) {
    const SchemaNode *root = contract->root ? contract->root->shortcut : NULL;
    return root && (root->admits & JSON_STRING) &&
           (root->types != JSON_ANY || root->admits != JSON_ANY);
}

/* Whether the contract asks for just such a value, however much it looks like a response. */
static bool is_expected(const Checker *checker, const JsonValue *value) {
    const Contract *contract = checker->contract;
    const Tool *tool = contract_find_tool(contract, checker->run.record->reading.tool);
    Answer call;
    if (!json_is(value, JSON_OBJECT)) {
        return false;
    }
    return node_declares_all(tool ? tool->arguments : contract->root, value) == DECLARED_YES ||
           (contract_expects_calls(contract) && envelope_read_bare_call(value, &call));
}

/* Returns whether the value was a response where an answer was due. As data, it might pass whatever
 * the model had said within it. */
static bool refuse_response(Checker *checker, const JsonValue *value) {
    Run *run = &checker->run;
    if (!run->record->reading.refuses_responses || run->job != JOB_CHECK) {
        return false;
    }
    Envelope *envelope = &checker->envelope;
    if (envelope_open(envelope, value, ENVELOPE_AUTO, checker->contract->declares_error) !=
        STATUS_OK) {
        run->status = STATUS_NO_MEMORY;
        return true;
    }
    if (envelope->answers.length == 0 || is_expected(checker, value)) {
        return false;
    }
    const Parse *parse = &checker->parses[LEVEL_RECORD];
    result_begin(checker, NULL);
    result_refuse(checker, REPLY_NO_JSON, json_offset(&parse->document, value),
                  "this is a provider's response, and not the answer within it; use %s",
                  OPTION_NAME(checker_limits(checker)->surface, OPTION_RESPONSE));
    result_deliver(checker, parse->origin);
    return true;
}

void record_run_answers(Checker *checker, Level level, const JsonValue *response) {
    Run *run = &checker->run;
    const Envelope *envelope = &checker->envelope;
    size_t count = BUFFER_COUNT(&envelope->answers, Answer);
    if (count > 0) {
        run->id = run->id ? run->id : envelope->id;
        run->is_in_doubt |= json_holds_duplicates(&checker->parses[level].document, response);
    }
    for (size_t index = 0; index < count && run->status == STATUS_OK; index++) {
        answer_run(checker, level, &BUFFER_ITEMS(&envelope->answers, Answer)[index]);
    }
}

/* Returns whether the value was an envelope. */
static bool run_envelope(Checker *checker, Level level, const JsonValue *value) {
    Run *run = &checker->run;
    EnvelopeChoice choice = run->record->reading.envelope;
    if (choice == ENVELOPE_NONE) {
        return refuse_response(checker, value);
    }
    Envelope *envelope = &checker->envelope;
    if (envelope_open(envelope, value, choice, checker->contract->declares_error) != STATUS_OK) {
        run->status = STATUS_NO_MEMORY;
        return true;
    }
    record_run_answers(checker, level, value);
    return envelope->answers.length > 0;
}

/* Logs and traces keep responses and messages as JSON within a string. Returns whether this string,
 * which has been read with `status`, was one. */
static bool run_stored_envelope(Checker *checker, const JsonValue *string, Status status) {
    const Parse *parse = &checker->parses[LEVEL_STORED];
    if (checker->run.record->reading.envelope == ENVELOPE_NONE || status == STATUS_NO_MEMORY) {
        return false;
    }
    if (status != STATUS_OK) {
        return record_run_stream(checker, json_text(string), parse->origin);
    }
    return record_run_chunks(checker, LEVEL_STORED, json_text(string), parse->document.root) ||
           run_envelope(checker, LEVEL_STORED, parse->document.root);
}

/* The string is read once, be it an envelope or a reply. Returns whether it was either. */
static bool run_string(Checker *checker, const JsonValue *string) {
    Parse *parse = &checker->parses[LEVEL_STORED];
    parse->origin = origin_within(&checker->parses[LEVEL_RECORD], string);
    JsonError error;
    Status status = json_read(&parse->reader, json_text(string), &parse->document, &error);
    if (run_stored_envelope(checker, string, status)) {
        return true;
    }
    if (status != STATUS_NO_MEMORY && checker->run.record->reading.envelope > ENVELOPE_AUTO) {
        return false;
    }
    Answer answer = {.kind = ANSWER_TEXT, .place = string, .text = json_text(string)};
    answer_run_read_text(checker, LEVEL_STORED, &answer, status, &error);
    return true;
}

static void run_output(Checker *checker, const JsonValue *value) {
    const Record *record = checker->run.record;
    bool is_text = json_is(value, JSON_STRING) && record->reading.at.bytes &&
                   checker->run.job == JOB_CHECK && !root_names_string(checker->contract);
    if ((is_text && run_string(checker, value)) ||
        record_run_chunks(checker, LEVEL_RECORD, record->text, value) ||
        run_envelope(checker, LEVEL_RECORD, value)) {
        return;
    }
    Answer answer;
    CLEAR(&answer);
    answer.kind = ANSWER_TEXT;
    answer.place = answer.value = value;
    answer_run_value(checker, LEVEL_RECORD, &answer, value);
}

/* Names the members that the pointer could have gone on to. */
static void write_members(Buffer *out, const JsonValue *object) {
    size_t count = 0;
    JSON_EACH_MEMBER(name, object) {
        if (count == MOST_MEMBERS_SHOWN) {
            buffer_format(out, " and %zu more", (size_t)object->length - count);
            return;
        }
        buffer_append_string(out, count++ == 0 ? "; where the path ends, the members are " : ", ");
        json_write_excerpt(out, name, LONGEST_NAME_SHOWN);
    }
}

static void refuse_absence(Checker *checker, const JsonValue *last, const Binding *binding) {
    const Parse *parse = &checker->parses[LEVEL_RECORD];
    enter_output(checker, binding);
    result_begin(checker, NULL);
    Buffer *members = &checker->canonical_scratch;
    buffer_clear(members);
    if (json_is(last, JSON_OBJECT)) {
        write_members(members, last);
    }
    checker->is_out_of_memory = members->failed;
    result_refuse(checker, REPLY_NO_JSON, json_offset(&parse->document, last),
                  "the record has nothing at %.*s%.*s",
                  TEXT_ARGUMENTS(checker->run.record->reading.at),
                  TEXT_ARGUMENTS(buffer_text(members)));
    result_deliver(checker, parse->origin);
}

static void follow_at(Checker *checker, const JsonValue *value, Text pointer,
                      const Binding *binding);

static void follow_each(Checker *checker, const JsonValue *container, Text rest,
                        const Binding *outer) {
    bool is_object = json_is(container, JSON_OBJECT);
    bool was_in_doubt = checker->run.is_in_doubt;
    Binding binding = {.container = container, .outer = outer};
    const JsonValue *part = container + 1;
    for (; binding.index < container->length && checker->run.status == STATUS_OK; binding.index++) {
        binding.element = is_object ? json_value_of(part) : part;
        follow_at(checker, binding.element, rest, &binding);
        checker->run.is_in_doubt = was_in_doubt;
        part = json_next(binding.element);
    }
}

static void follow_at(Checker *checker, const JsonValue *value, Text pointer,
                      const Binding *binding) {
    for (Text token; pointer_next_token(&pointer, &token);) {
        checker->run.is_in_doubt |= json_had_duplicates(value);
        bool is_star = text_is(token, "*");
        bool has_elements = is_star && json_is(value, JSON_CONTAINER) && value->length > 0;
        if (has_elements && count_bindings(binding) < MOST_STARS) {
            follow_each(checker, value, pointer, binding);
            return;
        }
        const JsonValue *next = is_star ? NULL : step(value, token);
        if (!next) {
            /* Beyond the cap on stars, or behind a name that came twice, there may be an output. */
            bool is_surely_missing = !has_elements && !checker->run.is_in_doubt;
            if (!is_surely_missing || !checker->run.record->reading.skips_missing) {
                refuse_absence(checker, value, binding);
            }
            return;
        }
        value = next;
    }
    enter_output(checker, binding);
    if (!checker->run.record->reading.schema_at.bytes || enter_schema(checker, value, binding)) {
        run_output(checker, value);
    }
}

void record_run(Checker *checker) {
    const Record *record = checker->run.record;
    Parse *parse = &checker->parses[LEVEL_RECORD];
    if (checker->run.job == JOB_VALIDATE && checker_skim(checker, record)) {
        result_begin(checker, NULL);
        checker->result.validity = VALIDITY_VALID;
        result_deliver(checker, parse->origin);
        return;
    }
    JsonError error;
    Status status = json_read(&parse->reader, record->text, &parse->document, &error);
    if (status != STATUS_OK && status != STATUS_NO_MEMORY && record->reading.schema_at.bytes &&
        !record->reading.at.bytes) {
        record_refuse_schema(checker, 0, "is missing, since the record can't be read as JSON",
                             TEXT(""));
        return;
    }
    if (status != STATUS_OK) {
        if (status == STATUS_NO_MEMORY || record->reading.at.bytes ||
            !record_run_stream(checker, record->text, parse->origin)) {
            answer_run_unread_record(checker, &error, status);
        }
        return;
    }
    follow_at(checker, parse->document.root, record->reading.at, NULL);
    if (checker->run.next_index == 0 && !record->reading.may_give_nothing) {
        refuse_absence(checker, parse->document.root, NULL);
    }
}
