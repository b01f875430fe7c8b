/* The table of formats, and those too small for a file of their own. */
#include "format/format.h"

#include "format/cursor.h"
#include "format/grammars.h"
#include "regex/regex.h"
#include "json/pointer.h"

/* RFC 4122, section 3. Any version and variant is well-formed. */
static bool is_uuid(Text text, Arena *scratch) {
    (void)scratch;
    static const size_t widths[] = {8, 4, 4, 4, 12};
    for (size_t group = 0; group < COUNT_OF(widths); group++) {
        if ((group > 0 && !take(&text, '-')) || take_while(&text, is_hex_digit) != widths[group]) {
            return false;
        }
    }
    return text.length == 0;
}

static bool is_json_pointer(Text text, Arena *scratch) {
    (void)scratch;
    return pointer_is_valid(text);
}

static bool is_relative_json_pointer(Text text, Arena *scratch) {
    (void)scratch;
    bool has_levels = take(&text, '0') || take_while(&text, ascii_is_digit) > 0;
    return has_levels && (text_is(text, "#") || pointer_is_valid(text));
}

static bool is_regex(Text text, Arena *scratch) {
    RegexError error;
    return regex_check_syntax(scratch, text, REGEX_STRICT, &error) == STATUS_OK;
}

static bool is_beyond_regex_limit(Text text, Arena *scratch) {
    RegexError error;
    return regex_check_syntax(scratch, text, REGEX_STRICT, &error) == STATUS_LIMIT;
}

#define FORMAT(name, description, example, accepts)                                                \
    { name, description ", such as " example, example, accepts, NULL }

static const Format formats[] = {
    FORMAT("date-time", "an RFC 3339 date-time with an offset", "2027-04-09T08:15:00Z",
           format_is_date_time),
    FORMAT("date", "an RFC 3339 date", "2027-04-09", format_is_date),
    FORMAT("time", "an RFC 3339 time with an offset", "08:15:00Z", format_is_time),
    FORMAT("duration", "an RFC 3339 duration in whole units, with none skipped between two",
           "P1DT2H30M", format_is_duration),
    FORMAT("email", "a bare email address in ASCII", "name@example.com", format_is_email),
    FORMAT("idn-email", "a bare email address", "name@example.com", format_is_idn_email),
    FORMAT("hostname", "a host name in ASCII with no scheme or port", "example.com",
           format_is_hostname),
    FORMAT("idn-hostname", "an IDNA2008 host name with no scheme or port", "example.com",
           format_is_idn_hostname),
    FORMAT("ipv4", "an IPv4 address", "192.0.2.1", format_is_ipv4),
    FORMAT("ipv6", "an IPv6 address", "2001:db8::1", format_is_ipv6),
    FORMAT("uri", "a percent-encoded URI with a scheme", "https://example.com/a", format_is_uri),
    FORMAT("uri-reference", "a percent-encoded URI or relative reference", "/a/b",
           format_is_uri_reference),
    FORMAT("iri", "an IRI with a scheme and no spaces", "https://example.com/a", format_is_iri),
    FORMAT("iri-reference", "an IRI or relative reference with no spaces", "/a/b",
           format_is_iri_reference),
    FORMAT("uri-template", "an RFC 6570 URI template", "/items/{id}", format_is_uri_template),
    FORMAT("uuid", "a UUID of 8-4-4-4-12 hexadecimal digits",
           "3f2b8c1e-7a4d-4e9b-a5c6-0d1e2f3a4b5c", is_uuid),
    FORMAT("json-pointer", "a JSON Pointer", "/items/0", is_json_pointer),
    FORMAT("relative-json-pointer", "a relative JSON Pointer", "1/name", is_relative_json_pointer),
    {"regex", "an ECMA-262 regular expression, such as ^[a-z]+$", "^[a-z]+$", is_regex,
     is_beyond_regex_limit},
};

const Format *format_find(Text name) {
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        if (text_is(name, formats[index].name)) {
            return &formats[index];
        }
    }
    return NULL;
}
