/* The surfaces through which users reach the core, and what each calls the options that messages
 * mention. No message spells an option itself. To mention another option, add its row here. */
#ifndef ASSAY_BASE_SURFACE_H
#define ASSAY_BASE_SURFACE_H

typedef enum {
    SURFACE_NONE, /* The core's own work, which no option of the user's can change. */
    SURFACE_COMMAND,
    SURFACE_C,
    SURFACE_PYTHON,
    SURFACE_JAVASCRIPT,
    SURFACE_SERVICE, /* HTTP and MCP. */
    SURFACE_COUNT
} Surface;

/* A row has the spelling in the command, C, Python, JavaScript and the services, in that order. It
 * is "" where the surface has no such option. */
/* clang-format off */
#define OPTION_MAX_RECORD_BYTES \
    "--max-record-bytes", "max_record_bytes", "max_record_bytes", "", \
    "the server's max-record-bytes"
#define OPTION_MAX_SCHEMA_BYTES \
    "--max-schema-bytes", "max_schema_bytes", "", "", "the server's max-schema-bytes"
#define OPTION_MAX_DEPTH "--max-depth", "max_depth", "", "", "the server's max-depth"
#define OPTION_MAX_STEPS \
    "--max-steps-per-byte", "max_steps_per_byte", "max_steps_per_byte", "", \
    "the server's max-steps-per-byte"
#define OPTION_MAX_FINDINGS \
    "--max-findings", "max_findings", "max_findings", "", "the server's max-findings"
#define OPTION_MAX_CASES "--max", "max_cases", "max", "max", "\"max\""
#define OPTION_VERBOSE "-v", "", "", "", ""
#define OPTION_TOOL "--tool", "reading.tool", "tool=", "the option tool", "\"tool\""
#define OPTION_CONTEXT \
    "--context or --context-at", "reading.context", "context=", "the option context", "\"context\""
#define OPTION_DIALECT \
    "--dialect", "options.dialect:", "the argument dialect:", "the option dialect:", "\"dialect\":"
#define OPTION_RESOURCES \
    "--resolve", "options.loader", "resources=", "the option resources", "\"resources\""

/* These are for work that either of two limits may have ended. */
#define OPTION_STEPS_OR_DEPTH \
    "--max-steps-per-byte or --max-depth", "max_steps_per_byte or max_depth", \
    "max_steps_per_byte", "", "the server's max-steps-per-byte or max-depth"
#define OPTION_STEPS_AND_DEPTH \
    "--max-steps-per-byte, --max-depth", "max_steps_per_byte, max_depth", \
    "max_steps_per_byte", "", "the server's max-steps-per-byte, max-depth"

/* These show an option with its value. */
#define OPTION_RESOURCES_IN_FULL \
    "--resolve URI_PREFIX=PATH", "options.loader", "resources={URI: schema}", \
    "resources: {URI: schema}", "\"resources\": {URI: schema}"
#define OPTION_DIALECT_OPENAPI \
    "--dialect openapi3.0", "ASSAY_DIALECT_OPENAPI_3_0", "dialect=\"openapi3.0\"", \
    "dialect: \"openapi3.0\"", "\"dialect\": \"openapi3.0\""
#define OPTION_INPUT_JSON \
    "--input-format json", "ASSAY_INPUT_JSON", "input_format=\"json\"", "", ""
#define OPTION_INPUT_CSV "--input-format csv", "", "input_format=\"csv\"", "", ""
#define OPTION_AT_COLUMN "--at /NAME", "", "at=\"/NAME\"", "", ""
#define OPTION_AT_EACH_ITEM \
    "--at '/*'", "reading.at = \"/*\"", "at=\"/*\"", "at: \"/*\"", "\"at\": \"/*\""
#define OPTION_RESPONSE \
    "--envelope auto", "assay_check_each with ASSAY_ENVELOPE_ANY", \
    "check_response, or envelope=\"any\"", "checkResponse, or envelope: \"any\"", \
    "\"response\", or \"envelope\": \"any\""
/* clang-format on */

/* The spelling, as a constant string: OPTION_NAME(surface, OPTION_TOOL). */
#define OPTION_NAME(surface, option) ((const char *const[SURFACE_COUNT]){"", option}[surface])

/* A string literal, followed by the option in brackets if the surface has it, as a constant string:
 * WITH_OPTION(surface, "it is larger than the limit", OPTION_MAX_RECORD_BYTES). */
#define WITH_OPTION(surface, message, option) WITH_SPELLINGS(surface, message, option)

#define WITH_SPELLINGS(surface, message, command, c, python, javascript, service)                  \
    ((const char *const[SURFACE_COUNT]){message, WITH_SPELLING(message, command),                  \
                                        WITH_SPELLING(message, c), WITH_SPELLING(message, python), \
                                        WITH_SPELLING(message, javascript),                        \
                                        WITH_SPELLING(message, service)}[surface])
#define WITH_SPELLING(message, spelling)                                                           \
    (sizeof(spelling) > 1 ? message " (" spelling ")" : (message))

#endif
