/* Takes one value through the layers: its spelling, its form, its content, injection, permissions
 * and its hash. */
#include "gate/absent_nulls.h"
#include "gate/field_rules.h"
#include "gate/pipeline.h"
#include "json/canonical.h"
#include "json/duplicates.h"
#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 40,
    /* Gathering matches adds much less than a second evaluation does, so it is done in advance
     * once about one value in four needs them. */
    DEMAND_PER_ASK = 3,
    EAGER_DEMAND = 8,
    MOST_DEMAND = 2 * EAGER_DEMAND
};

typedef struct {
    Checker *checker;
    const JsonDocument *document;
    const JsonValue *value;
    const SchemaNode *schema;
    bool has_matches; /* They were gathered along with the verdict. */
} Subject;

/* Parsers disagree on which member counts, so what was checked may not be what is then used. */
static void note_duplicate(const Subject *subject) {
    FindingList *findings = &subject->checker->findings;
    const JsonValue *object = json_search_duplicates(subject->value);
    const JsonValue *name =
        object ? duplicates_find_first(subject->document, subject->value) : NULL;
    const JsonValue *place = name ? name : object;
    Severity severity = subject->checker->result.job == JOB_CHECK ? SEVERITY_HIGH : SEVERITY_MEDIUM;
    const char *unnamed = object ? "a member" : "a member of the record around this";
    form_add_duplicate(findings, severity, place ? place : subject->value, name ? NULL : unnamed);
}

static void note_array_of_records(const Subject *subject) {
    const JsonValue *value = subject->value;
    if (subject->checker->run.record->source.bytes &&
        value == subject->checker->parses[LEVEL_RECORD].document.root &&
        json_is(json_item(value, 0), JSON_OBJECT | JSON_STRING) &&
        (subject->schema->admits & JSON_CONTAINER) == JSON_OBJECT) {
        result_note(subject->checker, "array_of_records", SEVERITY_LOW,
                    json_offset(subject->document, value),
                    "if each item is a record, check them with %s",
                    OPTION_NAME(checker_limits(subject->checker)->surface, OPTION_AT_EACH_ITEM));
    }
}

/* Returns whether the evaluation reached a verdict. */
static bool accept_outcome(const Subject *subject, Outcome outcome) {
    Checker *checker = subject->checker;
    size_t offset = json_offset(subject->document, subject->value);
    Surface surface = checker_limits(checker)->surface;
    if (outcome == OUTCOME_OUT_OF_STEPS) {
        result_refuse(
            checker, REPLY_LIMIT_EXCEEDED, offset, "%s",
            WITH_OPTION(surface, "checking takes more steps than the limit", OPTION_MAX_STEPS));
    } else if (outcome == OUTCOME_TOO_DEEP) {
        result_refuse(checker, REPLY_LIMIT_EXCEEDED, offset, "%s",
                      WITH_OPTION(surface, "checking goes deeper than the limit on nesting",
                                  OPTION_MAX_DEPTH));
    }
    checker->is_out_of_memory |= outcome == OUTCOME_NO_MEMORY;
    return outcome == OUTCOME_VALID || outcome == OUTCOME_INVALID;
}

static Evaluator *ready_evaluator(const Subject *subject, bool asserts_formats) {
    Evaluator *evaluator = &subject->checker->evaluator;
    evaluator->steps =
        limits_step_budget(checker_limits(subject->checker), subject->checker->value_bytes);
    evaluator->asserts_formats = asserts_formats;
    return evaluator;
}

/* The verdict stands even if explaining it, which takes more steps and depth, runs out. */
static void explain(const Subject *subject, bool asserts_formats, FormPurpose purpose) {
    Checker *checker = subject->checker;
    FindingList *findings = &checker->findings;
    size_t told = findings_count(findings) + findings->omitted;
    Outcome outcome = evaluate_and_explain(ready_evaluator(subject, asserts_formats),
                                           subject->schema, subject->value, &checker->trace);
    if (outcome == OUTCOME_NO_MEMORY) {
        checker->is_out_of_memory = true;
        return;
    }
    form_add_findings(&checker->form_writer, &checker->trace, purpose, findings);
    bool is_untold = told == findings_count(findings) + findings->omitted;
    if (is_untold && purpose != FORM_FORMAT_HINTS &&
        finding_begin(findings, LAYER_FORM, purpose == FORM_HINTS ? "format" : "schema",
                      purpose == FORM_HINTS ? SEVERITY_MEDIUM : SEVERITY_HIGH, subject->value)) {
        buffer_append_string(
            &findings->message,
            WITH_OPTION(checker_limits(checker)->surface,
                        "does not fit the schema; finding out where goes beyond a limit",
                        OPTION_STEPS_OR_DEPTH));
        finding_end(findings);
    }
}

static FormatMode format_mode(const Checker *checker) {
    FormatMode mode = checker->contract->options.formats;
    if (mode != FORMATS_BY_JOB) {
        return mode;
    }
    return checker->result.job == JOB_CHECK ? FORMATS_HINT : FORMATS_OFF;
}

static bool expects_to_need_matches(const Checker *checker) {
    return checker->result.job == JOB_CHECK && checker->demand_for_matches > EAGER_DEMAND;
}

/* Gives the usual value its verdict, its lack of hints and its matches in one evaluation. That is
 * sound since an evaluation in which no string breaks its format goes the same way whether formats
 * are asserted or not, and one that gathers matches does all that a verdict does. False says
 * nothing, and is the answer near the limit on steps, so the guess about the matches can change
 * only the time. */
static bool is_plainly_valid(Subject *subject, bool checks_formats) {
    Checker *checker = subject->checker;
    Evaluator *evaluator = ready_evaluator(subject, checks_formats);
    evaluator->has_refused_format = false;
    int64_t half_budget = evaluator->steps / 2;
    bool gathers = expects_to_need_matches(checker);
    matches_begin(&checker->matches, evaluator, subject->schema, subject->value);
    Outcome outcome = gathers ? matches_gather(&checker->matches)
                              : evaluate(evaluator, subject->schema, subject->value);
    bool is_valid = outcome == OUTCOME_VALID && !evaluator->has_refused_format &&
                    evaluator->steps >= half_budget;
    subject->has_matches = gathers && is_valid;
    return is_valid;
}

static void judge_form(Subject *subject) {
    Checker *checker = subject->checker;
    bool asserts = format_mode(checker) == FORMATS_ASSERT;
    bool hints =
        format_mode(checker) == FORMATS_HINT && checker->contract->schema.used[KEYWORD_FORMAT];
    if ((hints || expects_to_need_matches(checker)) &&
        is_plainly_valid(subject, asserts || hints)) {
        checker->result.validity = VALIDITY_VALID;
        return;
    }
    Outcome outcome = evaluate(ready_evaluator(subject, asserts), subject->schema, subject->value);
    if (!accept_outcome(subject, outcome)) {
        return;
    }
    checker->result.validity = outcome == OUTCOME_VALID ? VALIDITY_VALID : VALIDITY_INVALID;
    if (outcome == OUTCOME_INVALID) {
        explain(subject, asserts, FORM_VIOLATIONS);
        note_array_of_records(subject);
    }
    if (!hints) {
        return;
    }
    if (outcome == OUTCOME_INVALID) {
        explain(subject, true, FORM_FORMAT_HINTS);
        return;
    }
    outcome = evaluate(ready_evaluator(subject, true), subject->schema, subject->value);
    if (accept_outcome(subject, outcome) && outcome == OUTCOME_INVALID) {
        explain(subject, true, FORM_HINTS);
    }
}

static void note_demand_for_matches(Checker *checker) {
    if (checker->matches.was_asked) {
        checker->demand_for_matches +=
            checker->demand_for_matches < MOST_DEMAND ? DEMAND_PER_ASK : 0;
    } else {
        checker->demand_for_matches -= checker->demand_for_matches > 0;
    }
}

static void judge_content(const Subject *subject) {
    Checker *checker = subject->checker;
    const Contract *contract = checker->contract;
    if (!checker->content_scanner) {
        checker->content_scanner = content_scanner_create(
            &contract->allocator, contract->options.schema.cpu, contract->policy.placeholders);
    }
    Evaluator *evaluator = ready_evaluator(subject, format_mode(checker) == FORMATS_ASSERT);
    if (!subject->has_matches) {
        matches_begin(&checker->matches, evaluator, subject->schema, subject->value);
    }
    ContentRequest request = {.root = subject->value,
                              .schema = &contract->schema,
                              .matches = &checker->matches,
                              .filter = &checker->filter,
                              .is_tool_call = checker->result.tool.bytes != NULL,
                              .is_strict = contract->options.is_strict};
    if (checker->result.context) {
        request.context = checker->context.index;
        request.context_bytes = checker->context.text_bytes;
        request.grounded = checker->grounded.bytes;
    }
    checker->is_out_of_memory |=
        !checker->content_scanner ||
        content_check(checker->content_scanner, &request, &checker->findings,
                      &checker->result.content) != STATUS_OK;
    accept_outcome(subject, checker->matches.outcome);
    note_demand_for_matches(checker);
    checker->result.matches = &checker->matches;
    checker->result.filter = &checker->filter;
}

InjectionScanner *judge_injection_scanner(Checker *checker) {
    const Contract *contract = checker->contract;
    if (!checker->injection_scanner) {
        checker->injection_scanner = injection_scanner_create(
            &contract->allocator, contract->options.schema.cpu, contract->policy.allowed_hosts);
    }
    return checker->injection_scanner;
}

static void judge_injection(const Subject *subject) {
    Checker *checker = subject->checker;
    checker->is_out_of_memory |= !judge_injection_scanner(checker) ||
                                 injection_check(checker->injection_scanner, subject->value,
                                                 &checker->filter, &checker->findings) != STATUS_OK;
}

static void note_no_canonical_form(FindingList *findings, const JsonValue *refused) {
    if (finding_begin(findings, LAYER_REPLY, "no_canonical_form", SEVERITY_HIGH, refused)) {
        json_write_excerpt(&findings->message, refused, EXCERPT_CHARACTERS);
        buffer_append_string(&findings->message, json_is(refused, JSON_NUMBER)
                                                     ? " is beyond the range of a double"
                                                     : " holds half of a surrogate pair");
        buffer_append_string(&findings->message, ", so the value has no canonical form");
        finding_end(findings);
    }
}

static void note_precision_loss(FindingList *findings, const CanonicalNotes *notes) {
    if (finding_begin(findings, LAYER_REPLY, "precision_loss", SEVERITY_LOW,
                      notes->first_inexact)) {
        json_write_excerpt(&findings->message, notes->first_inexact, EXCERPT_CHARACTERS);
        buffer_append_string(&findings->message,
                             " is rounded in the canonical form, so other values share this hash");
        finding_add_count(findings, "count", notes->inexact_count);
        finding_end(findings);
    }
}

static void judge_hash(const Subject *subject) {
    Checker *checker = subject->checker;
    if (checker->run.record->reading.is_shown_as_text && !checker->result.id &&
        json_surely_has_no_notes(subject->value)) {
        return;
    }
    CanonicalNotes notes = {0};
    buffer_clear(&checker->canonical_scratch);
    Status status =
        json_hash_canonical(subject->value, checker->contract->options.schema.cpu,
                            &checker->canonical_scratch, &notes, checker->result.sha256);
    checker->is_out_of_memory |= status == STATUS_NO_MEMORY;
    checker->result.has_sha256 =
        status == STATUS_OK && !json_holds_duplicates(subject->document, subject->value);
    if (status == STATUS_INVALID) {
        note_no_canonical_form(&checker->findings, notes.refused);
    } else if (notes.inexact_count > 0) {
        note_precision_loss(&checker->findings, &notes);
    }
}

/* From the value's start to the end of the last thing in it. */
static size_t bytes_of(const JsonDocument *document, const JsonValue *value) {
    const JsonValue *last = json_next(value) - 1;
    return json_offset(document, last) + last->length - json_offset(document, value);
}

/* Makes the value without its absent members the subject. False if that reached a limit. */
static bool remove_absent_nulls(Subject *subject) {
    Checker *checker = subject->checker;
    Evaluator *evaluator = ready_evaluator(subject, format_mode(checker) == FORMATS_ASSERT);
    Buffer *copy = &checker->without_nulls;
    if (!accept_outcome(subject,
                        absent_nulls_remove(evaluator, subject->schema, subject->value, copy))) {
        return false;
    }
    subject->value = BUFFER_ITEMS(copy, JsonValue);
    checker->result.value = subject->value;
    checker->findings.root = subject->value;
    return true;
}

void judge_value(Checker *checker, const JsonDocument *document, const JsonValue *value,
                 const SchemaNode *schema) {
    Subject subject = {checker, document, value, schema, false};
    checker->result.value = value;
    checker->findings.document = document;
    checker->findings.root = value;
    checker->schema = schema;
    checker->value_bytes = bytes_of(document, value);
    if (schema && checker->contract->options.reads_nulls_as_absent) {
        if (!remove_absent_nulls(&subject)) {
            return;
        }
        value = subject.value;
    }
    if (checker->run.is_in_doubt || json_holds_duplicates(document, value)) {
        note_duplicate(&subject);
    }
    if (schema) {
        judge_form(&subject);
    }
    if (checker->result.job != JOB_CHECK) {
        return;
    }
    if (schema && checker->result.validity != VALIDITY_UNKNOWN) {
        judge_undeclared(checker, schema, value);
    }
    if (checker->contract->is_doubtful) {
        result_note(checker, "doubtful_schema", SEVERITY_HIGH, 0, "the contract: " DOUBTFUL_SCHEMA);
    }
    if (checker->contract->policy.permissions.are_set) {
        checker->result.needs_approval =
            judge_permission(checker, value, ready_evaluator(&subject, true));
    }
    signal_filter_begin(&checker->filter, value);
    judge_context(checker);
    if (checker->result.validity == VALIDITY_VALID) {
        judge_content(&subject);
        field_rules_judge(checker, value);
    }
    /* Without a valid value, nothing tells which of its parts the schema offers. */
    if (checker->result.context && checker->contract->grounded_count > 0 &&
        checker->result.validity != VALIDITY_INVALID) {
        judge_grounding(checker);
    }
    judge_injection(&subject);
    checker->is_out_of_memory |= signal_filter_failed(&checker->filter);
    judge_hash(&subject);
}
