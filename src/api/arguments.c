/* Reads the public structs that open with their `size`.
 *
 * A caller built against an earlier header leaves that header's padding unset, so no member may
 * ever lie in it. The invariant that ensures this is that each struct ends with no padding and
 * grows only at its end. A new yes-or-no choice is therefore a bit of `flags`, never a bool: define
 * the bit in assay.h, add it to the known flags in arguments.h, and read it where `bare` is read.
 */
#include "api/arguments.h"

#include "api/error.h"
#include "convert/convert.h"
#include "json/pointer.h"

enum {
    /* Beyond this, `size` was more likely never set than set by a later release. */
    GREATEST_OPTIONS_SIZE = 1024,
    /* Reading and evaluating recurse, so depth is paid for in stack. */
    GREATEST_DEPTH = 10000
};

#define ENDS_WITH(type, member)                                                                    \
    _Static_assert(offsetof(type, member) + sizeof(((type *)NULL)->member) == sizeof(type),        \
                   #type " must end with " #member " and no padding")

ENDS_WITH(assay_options, target);
ENDS_WITH(assay_reading, schema_at);
ENDS_WITH(assay_verifier, flags);
ENDS_WITH(assay_case_options, max_cases);
ENDS_WITH(assay_batch_options, expected);

/* The public enumerators have the core's numbers. If one is missing, run `make generate`. */
#define SAME_NUMBER(id) _Static_assert((int)ASSAY_##id == (int)id, "ASSAY_" #id " must be " #id);
#define SAME_DIALECT(id, name, path) SAME_NUMBER(DIALECT_##id)
#define SAME_FORMAT_MODE(id, name) SAME_NUMBER(FORMATS_##id)
#define SAME_PROVIDER(id, name, kind) SAME_NUMBER(ENVELOPE_##id)
DIALECTS(SAME_DIALECT)
FORMAT_MODES(SAME_FORMAT_MODE)
PROVIDERS(SAME_PROVIDER)

/* An option that this release can't honour is refused, since ignoring it might let more through
 * than was meant. */
const char *api_copy_sized(const void *given, void *known, size_t known_size, size_t least_size) {
    if (!given) {
        return NULL;
    }
    size_t size = *(const size_t *)given;
    if (size < least_size || size > GREATEST_OPTIONS_SIZE) {
        return "options.size is wrong; start from the struct's INIT macro";
    }
    for (size_t offset = known_size; offset < size; offset++) {
        if (((const char *)given)[offset] != 0) {
            return "an option is set that only a later release of the library knows";
        }
    }
    memcpy(known, given, size < known_size ? size : known_size);
    return NULL;
}

static const char *find_fault(const assay_options *options) {
    if (!options->allocator.resize != !options->allocator.release) {
        return "options.allocator needs both resize and release";
    }
    if ((size_t)options->dialect > LAST_NAMED_DIALECT) {
        return "options.dialect is not an assay_dialect";
    }
    if ((size_t)options->formats >= FORMAT_MODE_COUNT) {
        return "options.formats is not an assay_formats";
    }
    return options->max_depth > GREATEST_DEPTH ? "options.max_depth can be 10,000 at most" : NULL;
}

static size_t size_or(size_t given, size_t fallback) {
    return given ? given : fallback;
}

/* The cap lets SIZE_MAX mean "as many as can be", and keeps a step budget within 64 bits. */
static uint32_t count_or(size_t given, uint32_t fallback) {
    return (uint32_t)size_or(given < INT32_MAX ? given : INT32_MAX, fallback);
}

static void apply_limits(const assay_options *options, Limits *limits) {
    limits->record_bytes = size_or(options->max_record_bytes, limits->record_bytes);
    limits->schema_bytes = size_or(options->max_schema_bytes, limits->schema_bytes);
    limits->depth = count_or(options->max_depth, limits->depth);
    limits->steps_per_byte = count_or(options->max_steps_per_byte, limits->steps_per_byte);
    limits->findings = count_or(options->max_findings, limits->findings);
}

assay_status api_read_options(const assay_options *given, ApiOptions *options, assay_error *error) {
    options->allocator = system_allocator;
    options->loader = (assay_loader){0};
    options->grounded = NULL;
    options->contract = contract_default_options();
    options->contract.schema.limits.surface = SURFACE_C;
    if (!given) {
        return ASSAY_OK;
    }
    assay_options known = ASSAY_OPTIONS_INIT;
    const char *fault = API_COPY_SIZED(given, &known, max_findings);
    fault = fault ? fault : find_fault(&known);
    if (fault) {
        return api_fail_for_argument(error, fault);
    }
    Target target = TARGET_NONE;
    if (known.target && !target_from_name(text_from_string(known.target), &target)) {
        return api_fail_for_argument(error, "there is no target of this name");
    }
    options->contract.reads_nulls_as_absent = convert_adds_nulls(target);
    options->loader = known.loader;
    options->grounded = known.grounded;
    if (known.allocator.resize) {
        options->allocator = (Allocator){known.allocator.resize, known.allocator.release,
                                         known.allocator.context, NULL};
    }
    ContractOptions *contract = &options->contract;
    contract->schema.dialect = (Dialect)known.dialect;
    contract->schema.uri = text_from_string(known.base_uri ? known.base_uri : "");
    contract->pointer = text_from_string(known.pointer ? known.pointer : "");
    contract->formats = (FormatMode)known.formats;
    contract->is_strict = known.strict;
    contract->policy = (Text){known.policy.bytes, known.policy.length};
    apply_limits(&known, &contract->schema.limits);
    return ASSAY_OK;
}

bool api_give_string(Buffer *buffer, assay_string *string) {
    buffer_append_byte(buffer, '\0');
    if (buffer->failed) {
        buffer_free(buffer);
        return false;
    }
    const Allocator *allocator = buffer->allocator;
    *string = (assay_string){
        .bytes = buffer->bytes,
        .length = buffer->length - 1,
        .allocator = {allocator->resize, allocator->release, allocator->context},
    };
    return true;
}

static bool is_context_sound(const Reading *reading) {
    Text text = reading->context;
    Text pointer = reading->context_at;
    return (text.bytes || text.length == 0) && (pointer.bytes || pointer.length == 0) &&
           !(text.bytes && pointer.bytes) && pointer_is_valid(pointer);
}

bool api_read_reading(const assay_reading *given, Reading *reading) {
    assay_reading known = ASSAY_READING_INIT;
    if (API_COPY_SIZED(given, &known, bare) || (known.flags & ~KNOWN_READING_FLAGS) ||
        (size_t)known.envelope >= ENVELOPE_COUNT) {
        return false;
    }
    *reading = (Reading){.envelope = (EnvelopeChoice)known.envelope,
                         .at = text_from_string(known.at),
                         .id = text_from_string(known.id),
                         .tool = text_from_string(known.tool),
                         .context = {known.context.bytes, known.context.length},
                         .context_at = {known.context_at.bytes, known.context_at.length},
                         .schema_at = {known.schema_at.bytes, known.schema_at.length},
                         .wants_spans = known.flags & ASSAY_READING_SPANS,
                         .is_bare = known.bare,
                         .skips_missing = known.flags & ASSAY_READING_SKIP_MISSING,
                         .refuses_responses = known.flags & ASSAY_READING_REFUSE_RESPONSES};
    return pointer_is_valid(reading->at) && pointer_is_valid(reading->id) &&
           (reading->schema_at.bytes || reading->schema_at.length == 0) &&
           pointer_is_valid(reading->schema_at) && is_context_sound(reading);
}

/* The empty pointer is refused, since it would make all replies agree. */
assay_status api_read_ignored(const char *const *pointers, Buffer *ignored) {
    for (; pointers && *pointers; pointers++) {
        Text pointer = text_from_string(*pointers);
        if (pointer.length == 0 || !pointer_is_valid(pointer)) {
            return ASSAY_BAD_ARGUMENT;
        }
        Text *slot = BUFFER_PUSH(ignored, Text);
        if (!slot) {
            return ASSAY_NO_MEMORY;
        }
        *slot = pointer;
    }
    return ASSAY_OK;
}
