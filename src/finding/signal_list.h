/* The one list of the signals whose severity a policy can set. The enumerations and the tables of
 * each layer are made from these rows, and the policy's schema by tools/generate_lists.py. A row
 * opens with its enumerator and its code. Rows that weigh differently may share a code. */
#ifndef ASSAY_FINDING_SIGNAL_LIST_H
#define ASSAY_FINDING_SIGNAL_LIST_H

/* Content signals are grouped into kinds. Medium signals of two different kinds make the verdict
 * CONTENT_EMPTY. */
typedef enum {
    KIND_NONE = 0,
    KIND_UNIFORM = 1 << 0,
    KIND_STUB = 1 << 1,
    /* Blanks and defaults are one kind, because a provider's strict mode makes every field required
     * and so causes both. */
    KIND_UNFILLED = 1 << 2,
    KIND_CUT = 1 << 3,
    KIND_REPETITIVE = 1 << 4,
    KIND_FIRST_OPTION = 1 << 5,
    KIND_REFUSAL = 1 << 6,
    KIND_ECHO = 1 << 7,
    KIND_DAMAGED = 1 << 8,
} SignalKind;

/* clang-format off */

/* Signs that one value is empty, each with its kind. */
#define CONTENT_SIGNALS(ROW) \
    ROW(UNIFORM_LIST, "uniform_list", KIND_UNIFORM) \
    ROW(UNIFORM_FIELDS, "uniform_fields", KIND_UNIFORM) \
    ROW(STUB_VALUE, "stub_value", KIND_STUB) \
    ROW(BLANK_STRING, "blank_string", KIND_UNFILLED) \
    ROW(EMPTY_LIST, "empty_list", KIND_UNFILLED) \
    ROW(EMPTY_OBJECT, "empty_object", KIND_UNFILLED) \
    ROW(TRUNCATION, "truncation", KIND_CUT) \
    ROW(UNFINISHED_SENTENCE, "truncation", KIND_NONE) \
    ROW(LEAKED_MARKUP, "leaked_markup", KIND_DAMAGED) \
    ROW(DAMAGED_TEXT, "damaged_text", KIND_DAMAGED) \
    ROW(NULL_AS_STRING, "null_as_string", KIND_UNFILLED) \
    ROW(REPETITIVE_TEXT, "repetitive_text", KIND_REPETITIVE) \
    ROW(SCHEMA_DEFAULT, "schema_default", KIND_UNFILLED) \
    ROW(ENUM_FIRST_VALUE, "enum_first_value", KIND_FIRST_OPTION) \
    ROW(REFUSAL_TEXT, "refusal_text", KIND_REFUSAL) \
    ROW(PROMPT_ECHO, "prompt_echo", KIND_ECHO) \
    ROW(SCHEMA_ECHO, "schema_echo", KIND_ECHO)

/* Signs that show only over a whole batch. */
#define BATCH_SIGNALS(ROW) \
    ROW(CONSTANT_FIELD, "constant_field") \
    ROW(SAME_OUTPUT, "same_output")

/* Signs that a value was invented. */
#define GROUNDING_SIGNALS(ROW) \
    ROW(UNGROUNDED, "ungrounded")

/* Shapes of prompt injection, each with its usual severity. */
#define INJECTION_SHAPES(ROW) \
    ROW(TEMPLATE_TOKEN, "template_token", SEVERITY_HIGH) \
    ROW(TAG_CHARACTERS, "hidden_text", SEVERITY_HIGH) \
    ROW(HIDDEN_TEXT, "hidden_text", SEVERITY_MEDIUM) \
    ROW(OVERRIDE_PHRASE, "override_phrase", SEVERITY_MEDIUM) \
    ROW(EXFILTRATION_LINK, "exfiltration_link", SEVERITY_MEDIUM) \
    ROW(ROLE_MARKER, "role_marker", SEVERITY_LOW)

/* clang-format on */

/* These signals go by their codes, as SIGNAL_CODE_SAME_OUTPUT does. */
#define AS_CONSTANT(id, code) static const char *const SIGNAL_CODE_##id = code;
BATCH_SIGNALS(AS_CONSTANT)
GROUNDING_SIGNALS(AS_CONSTANT)
#undef AS_CONSTANT

#endif
