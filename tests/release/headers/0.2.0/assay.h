/* assay: a deterministic gate for the JSON that language models produce.
 *
 * Compile a schema to a contract once, give each thread a checker, and check replies:
 *
 *     assay_contract *contract;
 *     assay_checker *checker;
 *     const assay_result *result;
 *     assay_error error;
 *
 *     if (assay_contract_compile(schema, schema_length, NULL, &contract, &error) != ASSAY_OK) {
 *         return complain(error.message);
 *     }
 *     if (assay_checker_create(contract, &checker) == ASSAY_OK &&
 *         assay_check(checker, reply, reply_length, &result) == ASSAY_OK &&
 *         assay_result_verdict(result) == ASSAY_VERDICT_PASS) {
 *         forward(result);
 *     }
 *     assay_checker_free(checker);
 *     assay_contract_free(contract);
 *
 * These hold throughout:
 * - Input is UTF-8 with a length. It needs no NUL or padding, may be NULL if the length is 0, and
 *   is not used after the call returns.
 * - A call that fails clears its outputs, and the accessors take NULL and then say "fail" or
 *   "none". So a forgotten status check never lets a reply through.
 * - The library has no global state, does no I/O, and needs no initialising.
 * - Enumerators keep their numbers, but later releases may add more. */
#ifndef ASSAY_H
#define ASSAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef ASSAY_API
#ifdef __GNUC__
#define ASSAY_API __attribute__((visibility("default")))
#else
#define ASSAY_API
#endif
#endif

#define ASSAY_VERSION_MAJOR 0
#define ASSAY_VERSION_MINOR 2
#define ASSAY_VERSION_PATCH 0
#define ASSAY_VERSION "0.2.0"

/* The ASSAY_VERSION of the library that is linked. A constant string; any thread. */
ASSAY_API const char *assay_version(void);

/* ---- Statuses and errors ---- */

/* Whether a call did its work. A reply that fails its check is a result, and so ASSAY_OK. */
typedef enum assay_status {
    ASSAY_OK = 0,
    ASSAY_INVALID = 1,      /* A schema, a policy, JSON or a receipt is refused. */
    ASSAY_LIMIT = 2,        /* A limit was reached, so there is no answer either way. */
    ASSAY_NO_MEMORY = 3,    /* Nothing leaks, and the call may be repeated. */
    ASSAY_BAD_ARGUMENT = 4, /* A NULL where none is allowed, or an option out of range. */
} assay_status;

#define ASSAY_ERROR_TEXT_SIZE 1024
#define ASSAY_ERROR_CODE_SIZE 32

/* What is wrong, and where. It is the caller's and needs no freeing. Each string ends in a NUL and
 * is empty if it does not apply; one that is too long is cut and ends in "...". */
typedef struct assay_error {
    uint64_t line;   /* From 1; 0 if there is no place. */
    uint64_t column; /* In characters, from 1. */
    char message[ASSAY_ERROR_TEXT_SIZE];
    char uri[ASSAY_ERROR_TEXT_SIZE]; /* Of the document, which may be a referenced one. */
    /* The JSON Pointer to the place within it. */
    char pointer[ASSAY_ERROR_TEXT_SIZE - ASSAY_ERROR_CODE_SIZE];
    /* For programs, such as "invalid_schema". Unlike a message, it is the same in every release. */
    char code[ASSAY_ERROR_CODE_SIZE];
} assay_error;

/* Borrowed UTF-8. The library's texts have a NUL after them, but may hold NULs and other control
 * characters from the input too. `bytes` is NULL where there is no text. */
typedef struct assay_text {
    const char *bytes;
    size_t length;
} assay_text;

/* ---- Options ---- */

/* Give both functions or neither. Checkers allocate from their contract's allocator on their own
 * threads, and `context` must outlive all that was allocated. */
typedef struct assay_allocator {
    /* As realloc: `block` may be NULL, and stays valid if NULL comes back. `size` is never 0. */
    void *(*resize)(void *context, void *block, size_t size);
    /* As free, but never called with NULL. */
    void (*release)(void *context, void *block);
    void *context;
} assay_allocator;

/* Supplies the documents that a schema references. It is called only within
 * assay_contract_compile, on that thread. */
typedef struct assay_loader {
    /* Sets `*document` to the JSON text for `uri`, which has no fragment, and returns true; or
     * returns false, and may set `*document` to the reason. That text stays the loader's, and must
     * last until the next load or the end of compiling. `uri` is the schema author's choice. */
    bool (*load)(void *context, const char *uri, assay_text *document);
    void *context;
} assay_loader;

typedef enum assay_dialect {
    ASSAY_DIALECT_DEFAULT = 0, /* 2020-12, and older spellings that can mean nothing else. */
    ASSAY_DIALECT_DRAFT4 = 1,
    ASSAY_DIALECT_DRAFT6 = 2,
    ASSAY_DIALECT_DRAFT7 = 3,
    ASSAY_DIALECT_2019_09 = 4,
    ASSAY_DIALECT_2020_12 = 5,
    ASSAY_DIALECT_OPENAPI_3_0 = 6,
} assay_dialect;

/* What a string that breaks its `format` leads to. */
typedef enum assay_formats {
    ASSAY_FORMATS_DEFAULT = 0, /* A hint for assay_check; otherwise off. */
    ASSAY_FORMATS_OFF = 1,
    ASSAY_FORMATS_HINT = 2,   /* A medium finding; the value stays valid. */
    ASSAY_FORMATS_ASSERT = 3, /* The value is invalid. */
} assay_formats;

/* Start from ASSAY_OPTIONS_INIT. Zero always means the default, and NULL for the whole means all
 * defaults. Later releases add members at the end only, and `size` tells them which you know. */
typedef struct assay_options {
    size_t size;
    assay_allocator allocator; /* Default: realloc and free. */
    assay_loader loader;       /* Default: only the built-in meta-schemas can be referenced. */
    const char *base_uri;      /* Of the schema's text; relative references resolve against it. */
    const char *pointer;       /* To the schema within its text, such as "/$defs/review". */
    assay_dialect dialect;     /* For a schema with no `$schema`. */
    assay_formats formats;
    bool strict; /* Any emptiness signal denies ASSAY_CONTENT_PRESENT. */

    size_t max_record_bytes;   /* Default: 256 MiB. */
    size_t max_schema_bytes;   /* With all that it references. Default: 64 MiB. */
    size_t max_depth;          /* Of arrays and objects within each other. Default: 1,000. */
    size_t max_steps_per_byte; /* Of evaluation and regex matching together. Default: 200. */
    size_t max_findings;       /* Reported for one reply. Default: 100. */

    assay_text policy; /* The JSON text of a policy. Default: none. */
    /* JSON Pointers, which a NULL ends, to the parts that must stand in the reading's context; a
     * token "*" is any. Without a context, a check then fails. Default: the policy's alone. */
    const char *const *grounded;
    /* The target, such as "openai", for which the schema was converted before it was sent. The
     * nulls that the conversion introduced then read as absent members. Default: none. */
    const char *target;
} assay_options;

/* clang-format off */
#define ASSAY_OPTIONS_INIT \
    {sizeof(assay_options), {NULL, NULL, NULL}, {NULL, NULL}, NULL, NULL, \
     ASSAY_DIALECT_DEFAULT, ASSAY_FORMATS_DEFAULT, false, 0, 0, 0, 0, 0, {NULL, 0}, NULL, NULL}
/* clang-format on */

/* ---- Contracts ---- */

/* A compiled schema with its options. It is immutable: any number of threads may use it at once. */
typedef struct assay_contract assay_contract;

/* Compiles the text of a JSON Schema, of tool definitions or of a whole request to `*contract`,
 * which the caller frees with assay_contract_free. The options are copied. On failure `*error`,
 * unless NULL, says why. Any thread. */
ASSAY_API assay_status assay_contract_compile(const char *schema, size_t length,
                                              const assay_options *options,
                                              assay_contract **contract, assay_error *error);

/* Frees a contract, once all its checkers are freed and no thread uses it. NULL is ignored. */
ASSAY_API void assay_contract_free(assay_contract *contract);

/* How many things in the schema are legal, but probably not what its author meant. Any thread. */
ASSAY_API size_t assay_contract_warning_count(const assay_contract *contract);

/* Copies one of them to `*warning`; ASSAY_BAD_ARGUMENT if there is no such. Any thread. */
ASSAY_API assay_status assay_contract_warning(const assay_contract *contract, size_t index,
                                              assay_error *warning);

/* ---- Checking ---- */

/* The working memory for one contract, for one thread at a time. Keep it for many replies: once it
 * has grown to fit them, a reply that passes allocates nothing. */
typedef struct assay_checker assay_checker;

/* What was found in one reply. It belongs to its checker and that checker's thread. It, and all
 * that is got from it, lasts until that checker next checks or validates anything, or is freed. */
typedef struct assay_result assay_result;

/* Makes `*checker`, which the caller frees with assay_checker_free before the contract. Any thread,
 * also while others use the contract. */
ASSAY_API assay_status assay_checker_create(const assay_contract *contract,
                                            assay_checker **checker);

/* Frees a checker that no thread is using, with its result. NULL is ignored. */
ASSAY_API void assay_checker_free(assay_checker *checker);

/* The whole gate on one reply: the JSON within it, the schema, content, injection, permissions and
 * the hash. Any text gives ASSAY_OK and a `*result`, borrowed from the checker; one that is
 * malformed or over a limit has the verdict "fail". The other statuses are ASSAY_NO_MEMORY and
 * ASSAY_BAD_ARGUMENT. A provider's response fails here: give it to assay_check_each. */
ASSAY_API assay_status assay_check(assay_checker *checker, const char *reply, size_t length,
                                   const assay_result **result);

/* As assay_check, but JSON Schema alone, as specified: no content verdict and no hash. */
ASSAY_API assay_status assay_validate(assay_checker *checker, const char *json, size_t length,
                                      const assay_result **result);

/* Searches any plain text for injection shapes, under the severities and allowed hosts of the
 * contract's policy. The schema plays no part, so "true" serves. Text that is not UTF-8 or is too
 * large fails. Otherwise as assay_check, but the result has no value and no hash. */
ASSAY_API assay_status assay_scan(assay_checker *checker, const char *text, size_t length,
                                  const assay_result **result);

/* Whose response a record is. A provider's name makes anything else fail. */
typedef enum assay_envelope {
    ASSAY_ENVELOPE_NONE = 0, /* It is the model's own text. */
    ASSAY_ENVELOPE_AUTO = 1, /* It may be any provider's, or be data. */
    ASSAY_ENVELOPE_ANY = 2,  /* It must be some provider's. */
    ASSAY_ENVELOPE_OPENAI = 3,
    ASSAY_ENVELOPE_ANTHROPIC = 4,
    ASSAY_ENVELOPE_GEMINI = 5,
    ASSAY_ENVELOPE_BEDROCK = 6,
    ASSAY_ENVELOPE_OLLAMA = 7,
    ASSAY_ENVELOPE_MCP = 8,
    ASSAY_ENVELOPE_COHERE = 9,
} assay_envelope;

/* Where in a record the outputs are. As with assay_options, start from ASSAY_READING_INIT. */
typedef struct assay_reading {
    size_t size;
    assay_envelope envelope;
    const char *at;   /* A JSON Pointer to the output; "*" is every element, and -1 the last. */
    const char *id;   /* One to its id. */
    const char *tool; /* That the record is for. */
    bool bare;        /* A reply must be JSON and nothing else. */
    uint64_t flags;   /* Bits for further choices. One that the library doesn't know is refused. */
    assay_text context;    /* The text or the JSON that the outputs were taken from; */
    assay_text context_at; /* or else a JSON Pointer to it within the record. */
    /* A JSON Pointer to the record's own schema or tools, which may stand in a string. The contract
     * must then be `true`, and lends its options and its policy. */
    assay_text schema_at;
} assay_reading;

/* Leaves out the elements, and in a batch the records, that have nothing at `at`. A single check
 * that is left with nothing fails, and such an input of a batch is an error. */
#define ASSAY_READING_SKIP_MISSING UINT64_C(1)
/* With ASSAY_ENVELOPE_NONE, fails a provider's response as assay_check does, where it would
 * otherwise be checked as data. */
#define ASSAY_READING_REFUSE_RESPONSES UINT64_C(2)

/* Adds "spans" to what assay_result_json gives: where each grounded value was found. */
#define ASSAY_READING_SPANS UINT64_C(4)

#define ASSAY_READING_INIT                                                                         \
    {                                                                                              \
        sizeof(assay_reading), ASSAY_ENVELOPE_NONE, NULL, NULL, NULL, false, 0, {NULL, 0},         \
            {NULL, 0}, {                                                                           \
            NULL, 0                                                                                \
        }                                                                                          \
    }

/* Gets a result that lasts only for this call, during which the checker must not be used. */
typedef void (*assay_result_callback)(void *context, const assay_result *result);

/* As assay_check, for a record that may hold several outputs: a provider's choices and tool calls,
 * or what `at` finds. `reading` may be NULL. With ASSAY_OK, `callback` has had one result or more,
 * in order; with any other status some may be missing, so the record has not passed. */
ASSAY_API assay_status assay_check_each(assay_checker *checker, const char *record, size_t length,
                                        const assay_reading *reading,
                                        assay_result_callback callback, void *context);

/* The fastest way to the schema's verdict, with no findings. Text that is not JSON is not valid.
 * `*valid` is false unless the status is ASSAY_OK; ASSAY_LIMIT means that there is no verdict. It
 * uses the checker as assay_check does, and so ends the last result. */
ASSAY_API assay_status assay_is_valid(assay_checker *checker, const char *json, size_t length,
                                      bool *valid);

/* ---- Results: all on the checker's thread, and all borrowed from the result ---- */

typedef enum assay_verdict {
    ASSAY_VERDICT_FAIL = 0,   /* A high finding, or ASSAY_CONTENT_EMPTY. */
    ASSAY_VERDICT_REVIEW = 1, /* A medium finding. */
    ASSAY_VERDICT_PASS = 2,
} assay_verdict;

/* Whether the reply holds one whole JSON value. All but the first come with a high finding. */
typedef enum assay_reply {
    ASSAY_REPLY_OK = 0,
    ASSAY_REPLY_TRUNCATED = 1,      /* Sound as far as it goes, but cut off. */
    ASSAY_REPLY_REFUSED = 2,        /* The model declined to answer. */
    ASSAY_REPLY_PROVIDER_ERROR = 3, /* An error stands in place of an answer. */
    ASSAY_REPLY_NO_JSON = 4,
    ASSAY_REPLY_AMBIGUOUS = 5, /* More than one value could be the answer. */
    ASSAY_REPLY_SYNTAX = 6,
    ASSAY_REPLY_LIMIT_EXCEEDED = 7,
} assay_reply;

typedef enum assay_content {
    ASSAY_CONTENT_UNJUDGED = 0, /* The value is not valid, or was only validated. */
    ASSAY_CONTENT_PRESENT = 1,
    ASSAY_CONTENT_THIN = 2,
    ASSAY_CONTENT_EMPTY = 3,
} assay_content;

typedef enum assay_layer {
    ASSAY_LAYER_REPLY = 0, /* The text as JSON. */
    ASSAY_LAYER_FORM = 1,  /* The schema. */
    ASSAY_LAYER_CONTENT = 2,
    ASSAY_LAYER_INJECTION = 3,
    ASSAY_LAYER_PERMISSION = 4,
    ASSAY_LAYER_GROUNDING = 5, /* Whether values stand in the context. */
    ASSAY_LAYER_RULES = 6,     /* The rules across fields of a policy. */
    ASSAY_LAYER_CUSTOM = 7,    /* Your own checks: see assay_result_add_finding. */
} assay_layer;

typedef enum assay_severity {
    ASSAY_SEVERITY_LOW = 1,
    ASSAY_SEVERITY_MEDIUM = 2,
    ASSAY_SEVERITY_HIGH = 3,
} assay_severity;

/* One thing that a layer saw. Only the library makes these, and later releases may add members at
 * the end, so get each from assay_result_finding and never step from one to the next. */
typedef struct assay_finding {
    assay_layer layer;
    assay_severity severity;
    const char *code;             /* The keyword in the form layer; else the signal's name. */
    assay_text message;           /* For people; its wording may change between releases. */
    assay_text instance_location; /* A JSON Pointer into the value; empty for all of it. */
    assay_text keyword_location;  /* One into the schema; no text outside the form layer. */
    assay_text params;            /* The evidence as a JSON object, or no text. */
    uint64_t line;                /* In the reply, from 1; 0 if there is no place. */
    uint64_t column;              /* In characters, from 1. */
} assay_finding;

/* What to do with the reply. ASSAY_VERDICT_FAIL for NULL. */
ASSAY_API assay_verdict assay_result_verdict(const assay_result *result);

/* Whether a rule of the policy asks for approval of this call. Its verdict is then no pass. */
ASSAY_API bool assay_result_needs_approval(const assay_result *result);

/* Orders results, so that the worst of a record's results can stand for them all: higher is worse,
 * and NULL is worse than any. Only the order is promised, and not the numbers. */
ASSAY_API unsigned assay_result_rank(const assay_result *result);

/* Whether there was a value to check, and if not, why. ASSAY_REPLY_NO_JSON for NULL. */
ASSAY_API assay_reply assay_result_reply(const assay_result *result);

/* True if the value fits the schema. False if it does not, or if the schema gave no verdict, in
 * which case assay_result_reply says why. */
ASSAY_API bool assay_result_valid(const assay_result *result);

/* Whether a valid value says anything. */
ASSAY_API assay_content assay_result_content(const assay_result *result);

/* The name of the tool that was called, and the provider's id for the call; or no text. */
ASSAY_API assay_text assay_result_tool(const assay_result *result);
ASSAY_API assay_text assay_result_call_id(const assay_result *result);

/* The SHA-256 of the value's canonical form, as 64 hexadecimal digits; NULL if there is none. */
ASSAY_API const char *assay_result_sha256(const assay_result *result);

/* How many findings there are to get, and how many more were left out under `max_findings`. The
 * verdict takes account of both. */
ASSAY_API size_t assay_result_finding_count(const assay_result *result);
ASSAY_API size_t assay_result_findings_omitted(const assay_result *result);

/* The findings are in the order of the text. NULL past the last. */
ASSAY_API const assay_finding *assay_result_finding(const assay_result *result, size_t index);

/* Joins a finding of your own to a result, so that the verdict, the record, the feedback and a
 * receipt take account of it. It comes last, in ASSAY_LAYER_CUSTOM, with no line. `code` is not
 * empty, `instance_location` is a JSON Pointer or no text, and all texts are UTF-8 and are copied.
 * Get findings and texts from the result afresh afterwards. With any status but ASSAY_OK, the
 * verdict becomes "fail". A batch has counted its results already, so those take no findings. */
ASSAY_API assay_status assay_result_add_finding(const assay_result *result, const char *code,
                                                assay_severity severity, assay_text message,
                                                assay_text instance_location);

/* Sets `*json` to the value that was checked, as compact JSON with its members in their order and
 * its numbers as written; to no text if there was no value. It may allocate. */
ASSAY_API assay_status assay_result_value_json(const assay_result *result, assay_text *json);

/* Sets `*json` to the result record, as `assay check --json` prints it. It may allocate. */
ASSAY_API assay_status assay_result_json(const assay_result *result, assay_text *json);

/* Sets `*feedback` to a short, plain text to send back to the model for a retry; it is empty if the
 * verdict is a pass. It may allocate. */
ASSAY_API assay_status assay_result_feedback(const assay_result *result, assay_text *feedback);

typedef enum assay_output {
    ASSAY_OUTPUT_FLAG = 0,
    ASSAY_OUTPUT_BASIC = 1,
    ASSAY_OUTPUT_DETAILED = 2,
    ASSAY_OUTPUT_VERBOSE = 3,
} assay_output;

/* Sets `*json` to the schema's verdict in one of JSON Schema's output formats, with annotations.
 * The text lasts only until the next call of this function for the result. It may allocate. */
ASSAY_API assay_status assay_result_output(const assay_result *result, assay_output format,
                                           assay_text *json);

/* ---- Streams: one reply, checked while it arrives ---- */

/* Takes a reply in pieces, and stops as soon as it can no longer pass. It is for one thread at a
 * time. A lack of memory sticks: the stream can then pass nothing, and only be reset or freed. */
typedef struct assay_stream assay_stream;

/* What the pieces are. All the pieces of one reply are of one kind. */
typedef enum assay_piece {
    ASSAY_PIECE_TEXT = 0,  /* The model's own text, cut anywhere. */
    ASSAY_PIECE_WIRE = 1,  /* The body of a provider's streamed response, cut anywhere. */
    ASSAY_PIECE_EVENT = 2, /* One whole event of a provider, as JSON. */
    ASSAY_PIECE_AUTO = 3,  /* Text or a body, told apart by how it opens. */
} assay_piece;

/* The model may reason with no opening tag, so that whatever it writes may prove to be a draft. No
 * fault in its text then stops the stream, until a closing tag has come. */
#define ASSAY_STREAM_UNTAGGED_REASONING UINT64_C(1)
/* Text that goes round in a loop does not stop the stream. */
#define ASSAY_STREAM_ALLOW_RUNAWAY UINT64_C(2)
/* One result is wanted, as from assay_check, so several calls in one text are ambiguous. */
#define ASSAY_STREAM_SINGLE UINT64_C(4)

/* As with assay_options, start from ASSAY_STREAM_OPTIONS_INIT. The strings are copied. */
typedef struct assay_stream_options {
    size_t size;
    /* It can have no `at`, `id`, `context_at` or `schema_at`. Default: text is read as by
     * assay_check, and events may be any provider's. */
    const assay_reading *reading;
    const char *elements; /* A JSON Pointer to what assay_stream_next_element gives; "*" is any. */
    size_t runaway_bytes; /* How long a loop may go on. Default: 4,096. */
    uint64_t flags;       /* Those named ASSAY_STREAM_. */
} assay_stream_options;

#define ASSAY_STREAM_OPTIONS_INIT                                                                  \
    { sizeof(assay_stream_options), NULL, NULL, 0, 0 }

/* Makes `*stream`, which the caller frees with assay_stream_free before the contract. `options` may
 * be NULL. Any thread, also while others use the contract. */
ASSAY_API assay_status assay_stream_create(const assay_contract *contract,
                                           const assay_stream_options *options,
                                           assay_stream **stream);

/* Frees a stream, finished or not, with its result. NULL is ignored. */
ASSAY_API void assay_stream_free(assay_stream *stream);

/* Makes the stream ready for another reply, and keeps its memory. NULL is ignored. */
ASSAY_API void assay_stream_reset(assay_stream *stream);

/* Takes the next piece. Once the stream has stopped, pieces are ignored. ASSAY_BAD_ARGUMENT is also
 * for a piece of another kind than the first, and for one after the stream was finished. */
ASSAY_API assay_status assay_stream_feed(assay_stream *stream, assay_piece kind, const char *bytes,
                                         size_t length);

/* False once the stream has stopped, and for NULL. True promises nothing: only a result passes. */
ASSAY_API bool assay_stream_can_pass(const assay_stream *stream);

/* Sets `*json` to the latest value so far, with what is open closed; to no text if none has begun.
 * It is provisional, for display only, and lasts until the next call for this stream. */
ASSAY_API assay_status assay_stream_partial(assay_stream *stream, assay_text *json);

/* Sets `*json` to the next value at `elements` that is closed and fits its schema, and `*pointer`,
 * unless NULL, to its place; to no text if there is none yet. They are provisional, since the reply
 * may still fail, and last until the next call for this stream. */
ASSAY_API assay_status assay_stream_next_element(assay_stream *stream, assay_text *pointer,
                                                 assay_text *json);

/* Ends the reply, and sets `*result` to the worst of its results, which lasts until the stream is
 * finished again, reset or freed. A stream that stopped has one result, which fails and says why.
 * Any other has the results that checking the whole reply gives. */
ASSAY_API assay_status assay_stream_finish(assay_stream *stream, const assay_result **result);

/* As assay_stream_finish, but gives every result to `callback`, as assay_check_each does. */
ASSAY_API assay_status assay_stream_finish_each(assay_stream *stream,
                                                assay_result_callback callback, void *context);

/* ---- Canonical form and hash ---- */

/* Text that the caller owns, with a NUL after it. */
typedef struct assay_string {
    char *bytes;
    size_t length;
    assay_allocator allocator; /* That `bytes` came from. */
} assay_string;

/* Frees the text and clears the struct. NULL and a cleared struct are ignored. Any thread. */
ASSAY_API void assay_string_free(assay_string *string);

/* Sets `*canonical` to the RFC 8785 form of JSON text; the caller frees it with assay_string_free.
 * ASSAY_INVALID refuses bad syntax, a name that an object holds twice, half a surrogate pair, and a
 * number beyond the range of a double; `*error`, unless NULL, gives place and cause. Of the options
 * only `allocator`, `max_record_bytes` and `max_depth` matter. Any thread. */
ASSAY_API assay_status assay_canonicalize(const char *json, size_t length,
                                          const assay_options *options, assay_string *canonical,
                                          assay_error *error);

#define ASSAY_SHA256_SIZE 65

/* Writes the SHA-256 of that form to the caller's array, as 64 lower-case hexadecimal digits and a
 * NUL. Options and refusals are those of assay_canonicalize. Any thread. */
ASSAY_API assay_status assay_hash(const char *json, size_t length, const assay_options *options,
                                  char sha256[ASSAY_SHA256_SIZE], assay_error *error);

/* ---- Comparing runs ---- */

typedef enum assay_consistency {
    ASSAY_CONSISTENCY_NOT_COMPARABLE = 0, /* Fewer than two replies are valid and have a hash. */
    ASSAY_CONSISTENCY_STABLE = 1,
    ASSAY_CONSISTENCY_DRIFT = 2,
} assay_consistency;

/* Checks `count` replies to one prompt, and compares those that are valid: the others may have
 * failed, whatever `*consistency` says. `ignore` is NULL, or JSON Pointers that a NULL ends, to
 * parts to leave out; a token "*" stands for any. `*json`, unless NULL, gets the item as `assay
 * compare --json` prints it; the caller frees it with assay_string_free. ASSAY_LIMIT means that the
 * differing values come to 2 GiB or more. Any thread. */
ASSAY_API assay_status assay_compare(const assay_contract *contract, const assay_text *replies,
                                     size_t count, const char *const *ignore,
                                     assay_consistency *consistency, assay_string *json);

/* As assay_compare, for records such as providers' responses. `reading` may be NULL. Each call, or
 * each element that `at` finds, is compared with its counterparts, and is an item of its own. The
 * worst item then stands for all, which it lists as "items"; one that a record lacks is drift. */
ASSAY_API assay_status assay_compare_records(const assay_contract *contract,
                                             const assay_text *records, size_t count,
                                             const assay_reading *reading,
                                             const char *const *ignore,
                                             assay_consistency *consistency, assay_string *json);

/* ---- Batches: bytes in; results and a summary out ---- */

/* Cuts inputs into records as the command does, checks them in order, and keeps the summary in
 * bounded memory. It is for one thread at a time. The first failure sticks: each later call returns
 * it again, so it is enough to test what assay_batch_finish returns. */
typedef struct assay_batch assay_batch;

#define ASSAY_BATCH_VALIDATE UINT64_C(1)       /* JSON Schema alone, as assay_validate. */
#define ASSAY_BATCH_COMPARE UINT64_C(2)        /* Match the results of runs, and compare them. */
#define ASSAY_BATCH_FAIL_ON_REVIEW UINT64_C(4) /* A result to review is not accepted. */
/* With ASSAY_BATCH_COMPARE: the batch passes unless its last run is a regression from its first. */
#define ASSAY_BATCH_FAIL_ON_REGRESSION UINT64_C(8)

/* As with assay_options, start from ASSAY_BATCH_OPTIONS_INIT. The strings are copied. */
typedef struct assay_batch_options {
    size_t size;
    const assay_reading *reading;   /* Default: ASSAY_ENVELOPE_AUTO, or NONE when validating. */
    const char *const *ignore;      /* When comparing: as for assay_compare. */
    assay_result_callback callback; /* Gets each result, and must not use the batch; or NULL. */
    void *context;
    uint64_t flags; /* Those named ASSAY_BATCH_. */
    /* A JSON Pointer into each record, or no text. The summary's "runs" has a row for each value
     * there. When comparing, these are the runs, and assay_batch_begin_run is refused. */
    assay_text group_by;
    /* A JSON Pointer to the right value in each record, or no text. The summary counts matches. */
    assay_text expected;
} assay_batch_options;

#define ASSAY_BATCH_OPTIONS_INIT                                                                   \
    {                                                                                              \
        sizeof(assay_batch_options), NULL, NULL, NULL, NULL, 0, {NULL, 0}, {                       \
            NULL, 0                                                                                \
        }                                                                                          \
    }

/* How an input splits into records. It must be UTF-8, and not compressed. */
typedef enum assay_input_format {
    ASSAY_INPUT_AUTO = 0,  /* By the extension of its name, or else by how it opens. */
    ASSAY_INPUT_JSON = 1,  /* It is one record. */
    ASSAY_INPUT_JSONL = 2, /* Each line that is not blank is a record. */
    ASSAY_INPUT_TEXT = 3,  /* It is one reply. */
} assay_input_format;

/* Makes `*batch`, which the caller frees with assay_batch_free before the contract. `options` may
 * be NULL. Any thread, also while others use the contract. */
ASSAY_API assay_status assay_batch_create(const assay_contract *contract,
                                          const assay_batch_options *options, assay_batch **batch);

/* Frees a batch, finished or not. NULL is ignored. */
ASSAY_API void assay_batch_free(assay_batch *batch);

/* Ends any input, and starts another. `name`, or NULL, is the source of its results. A batch of one
 * input with no name needs no such call. */
ASSAY_API assay_status assay_batch_begin_input(assay_batch *batch, const char *name,
                                               assay_input_format format);

/* When comparing: ends any input, and starts a run, whose records are matched with those of the
 * other runs by id, or else by position. If the batch does not open with this call, each record is
 * a run of its own. */
ASSAY_API assay_status assay_batch_begin_run(assay_batch *batch, const char *name);

/* Takes the next piece of the input, which may be cut anywhere. The callback gets the results of
 * the records that are now whole. */
ASSAY_API assay_status assay_batch_feed(assay_batch *batch, const char *bytes, size_t length);

/* Ends the last input. ASSAY_INVALID means that an input was no text or was empty, and `*error`,
 * unless NULL, says which. */
ASSAY_API assay_status assay_batch_finish(assay_batch *batch, assay_error *error);

/* True only if the batch finished with ASSAY_OK and every result was accepted; or, with
 * ASSAY_BATCH_FAIL_ON_REGRESSION, it has two runs or more and no regression. */
ASSAY_API bool assay_batch_passed(const assay_batch *batch);

/* When comparing, once finished: sets `*json` to the next item, as `assay compare --json` prints
 * it, or to no text after the last. It lasts until the next call for this batch. */
ASSAY_API assay_status assay_batch_next_item(assay_batch *batch, assay_text *json);

/* Sets `*json` to what `--summary` writes, which lasts until the next call for this batch. Before
 * the batch is finished it says "complete":false. When comparing, the batch must be finished, and
 * any items not yet taken are counted and dropped. */
ASSAY_API assay_status assay_batch_summary(assay_batch *batch, assay_text *json);

/* ---- Receipts. The caller brings Ed25519, from libsodium or elsewhere ---- */

#define ASSAY_KEY_SIZE 32
#define ASSAY_SIGNATURE_SIZE 64

/* Reads a public key, or the seed of a private one, from PEM text. ASSAY_INVALID comes with the
 * reason in `*error`, unless that is NULL. Any thread. */
ASSAY_API assay_status assay_key_read(const char *pem, size_t length, bool is_private,
                                      uint8_t key[ASSAY_KEY_SIZE], assay_error *error);

typedef struct assay_signer {
    /* Returns whether it signed. */
    bool (*sign)(void *context, const uint8_t *message, size_t length,
                 uint8_t signature[ASSAY_SIGNATURE_SIZE]);
    void *context;
    uint8_t public_key[ASSAY_KEY_SIZE];
} assay_signer;

/* Sets `*receipt` to the signed envelope for a result, or to "null" if the result has no hash; the
 * caller frees it with assay_string_free. ASSAY_INVALID means that the signer failed. */
ASSAY_API assay_status assay_result_receipt(const assay_result *result, const assay_signer *signer,
                                            assay_string *receipt);

/* As with assay_options, start from ASSAY_VERIFIER_INIT. */
typedef struct assay_verifier {
    size_t size;
    /* Returns whether a key that you trust made the signature. It must be given. */
    bool (*verify)(void *context, const uint8_t *message, size_t length,
                   const uint8_t signature[ASSAY_SIGNATURE_SIZE]);
    void *context;
    const assay_contract *contract; /* If given, its schema and any policy must be those signed. */
    const assay_reading *reading;   /* Where the value is, and its tool and context. */
    bool accept_review;
    uint64_t flags; /* As in assay_reading. */
} assay_verifier;

#define ASSAY_VERIFIER_INIT                                                                        \
    { sizeof(assay_verifier), NULL, NULL, NULL, NULL, false, 0 }

/* ASSAY_OK only if the signature holds, the reply's value and tool are those signed, and the
 * verdict is a pass. Otherwise ASSAY_INVALID, with the reason in `*error` unless that is NULL.
 * `receipt` is an envelope, or a result record that holds one. Any thread. */
ASSAY_API assay_status assay_verify(const char *receipt, size_t receipt_length, const char *reply,
                                    size_t reply_length, const assay_verifier *verifier,
                                    assay_error *error);

/* ---- Test cases ---- */

/* As with assay_options, start from ASSAY_CASE_OPTIONS_INIT. */
typedef struct assay_case_options {
    size_t size;
    assay_text example; /* The JSON text of a valid value to start from. Default: one is built. */
    const char *tool;   /* Whose arguments the cases are, where the contract has several tools. */
    size_t max_cases;   /* Default: 256. */
} assay_case_options;

#define ASSAY_CASE_OPTIONS_INIT                                                                    \
    { sizeof(assay_case_options), {NULL, 0}, NULL, 0 }

/* Sets `*json` to {"cases":[...],"coverage":{...}}, as `assay cases --json` and `--summary` give
 * them; the caller frees it with assay_string_free. Formats are asserted unless the contract has
 * them off. ASSAY_INVALID means that the example does not fit, that no valid value was found, or
 * that there is no such tool;
 * `*error`, unless NULL, says which. `options` may be NULL. Any thread. */
ASSAY_API assay_status assay_cases(const assay_contract *contract,
                                   const assay_case_options *options, assay_string *json,
                                   assay_error *error);

/* ---- Questions about schemas. All on any thread ----
 *
 * Each sets `*json` to what its command prints with --json; the caller frees it with
 * assay_string_free. Bad news is an answer too, and gives ASSAY_OK. `error` may be NULL. A target
 * is "openai", "anthropic", "gemini", "gemini-openapi" or "bedrock". */

/* Finds the faults of a schema, and what the target's strict mode would reject or ignore:
 * {"ok":...,"findings":[...]}. With a NULL target, only a request names one. */
ASSAY_API assay_status assay_lint(const assay_contract *contract, const char *target,
                                  assay_string *json, assay_error *error);

/* Gives a schema that the target takes, {"converted":true,"schema":...,"given_up":[...]}, or else
 * {"converted":false,"refusal":{...}}. The contract's formats must not be off. */
ASSAY_API assay_status assay_convert(const assay_contract *contract, const char *target,
                                     assay_string *json, assay_error *error);

/* Assume that producers write only the members that their schema declares. */
#define ASSAY_DIFF_DECLARED_ONLY 1u

/* Tells whether every value of the old contract is one of the new, and the reverse:
 * {"backward":{"verdict":...},"forward":{...}}. Formats count if both contracts assert them; if
 * only one does, or one is probably no schema, that is ASSAY_BAD_ARGUMENT. */
ASSAY_API assay_status assay_diff(const assay_contract *old_contract,
                                  const assay_contract *new_contract, unsigned flags,
                                  assay_string *json, assay_error *error);

/* ---- Tools: wire contracts with fixed subsets and limits. All on any thread ---- */

/* Answers a request to the tool `name`, such as "json-schema-output-validate". Any request gives
 * ASSAY_OK and a `*response`, which the caller frees with assay_string_free. `*http_status` is 200
 * for {"result":...}, and 400 or 422 for a refusal, {"error":{"code","message","details"}}. An
 * unknown name is ASSAY_BAD_ARGUMENT. Of the options only `allocator` matters. `http_status` may be
 * NULL. */
ASSAY_API assay_status assay_tool_run(const char *name, const char *request, size_t length,
                                      const assay_options *options, assay_string *response,
                                      int *http_status);

/* Sets `*description` to a JSON object with the tool's limits and its input and output schemas; the
 * caller frees it with assay_string_free. Names and options are as for assay_tool_run. */
ASSAY_API assay_status assay_tool_describe(const char *name, const assay_options *options,
                                           assay_string *description);

/* Constant strings: NULL past the last tool, and for an unknown name. */
ASSAY_API const char *assay_tool_name(size_t index);
ASSAY_API const char *assay_tool_version(const char *name);

/* ---- Names ---- */

/* As the result record spells them, such as "pass", "truncated" and "VALID_BUT_EMPTY". Constant
 * strings, never NULL: "unknown" for a number that is no enumerator. Any thread. */
ASSAY_API const char *assay_status_name(assay_status status);
ASSAY_API const char *assay_verdict_name(assay_verdict verdict);
ASSAY_API const char *assay_reply_name(assay_reply reply);
ASSAY_API const char *assay_content_name(assay_content content);
ASSAY_API const char *assay_layer_name(assay_layer layer);
ASSAY_API const char *assay_severity_name(assay_severity severity);

#ifdef __cplusplus
}
#endif

#endif
