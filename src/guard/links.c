/* exfiltration_link: an image whose address has a query. Showing it sends that query to its host,
 * with no click. */
#include "guard/shapes.h"

static bool ends_address(Text text, size_t offset) {
    char byte = text.bytes[offset];
    return ascii_is_space(byte) || byte == '"' || byte == '>' ||
           text_starts_with(text_from(text, offset), TEXT("![")) ||
           text_starts_with(text_from(text, offset), TEXT("]:"));
}

static Text take_address(Text rest) {
    size_t start = 0;
    while (start < rest.length && (ascii_is_space(rest.bytes[start]) || rest.bytes[start] == '"' ||
                                   rest.bytes[start] == '\'' || rest.bytes[start] == '<')) {
        start++;
    }
    bool is_delimited = start > 0 && !ascii_is_space(rest.bytes[start - 1]);
    rest = text_from(rest, start);
    size_t end = 0;
    for (size_t depth = 0; end < rest.length && !ends_address(rest, end); end++) {
        depth += rest.bytes[end] == '(';
        if (!is_delimited && rest.bytes[end] == ')' && depth-- == 0) {
            break;
        }
    }
    return text_slice(rest, 0, end);
}

/* Both HTML and Markdown decode a character reference, so any may stand for the "?". */
static bool has_query(Text address) {
    size_t mark = text_find_byte(address, '?');
    return (mark != TEXT_NOT_FOUND && mark + 1 < address.length) ||
           text_find(address, TEXT("&#")) != TEXT_NOT_FOUND ||
           text_find(address, TEXT("&quest;")) != TEXT_NOT_FOUND;
}

/* As a browser reads it: after any user's name, and up to a port, a slash or a backslash. */
static Text host_of(Text authority) {
    size_t start = 0;
    size_t end = 0;
    for (; end < authority.length &&
           text_find_byte(TEXT("/\\?#"), authority.bytes[end]) == TEXT_NOT_FOUND;
         end++) {
        start = authority.bytes[end] == '@' ? end + 1 : start;
    }
    Text host = text_slice(authority, start, end);
    size_t colon = text_find_byte(host, ':');
    return colon == TEXT_NOT_FOUND ? host : text_slice(host, 0, colon);
}

static bool is_allowed(PhraseList allowed, Text host) {
    for (size_t index = 0; index < allowed.count; index++) {
        Text pattern = allowed.phrases[index];
        Text compared = host;
        if (pattern.bytes[0] == '*' && host.length >= pattern.length) {
            pattern = text_from(pattern, 1);
            compared = text_from(host, host.length - pattern.length);
        }
        if (text_equal_ignoring_case(pattern, compared)) {
            return true;
        }
    }
    return false;
}

/* Where the host begins, or 0 if the address is relative. A browser takes any number of slashes and
 * backslashes after a scheme, none included, and two or more without one (WHATWG URL, 4.4). */
static size_t find_authority(Text address) {
    static const Text schemes[] = {TEXT_INIT("https:"), TEXT_INIT("http:")};
    size_t scheme = phrases_match_start(PHRASES(schemes), address);
    size_t start = scheme;
    while (start < address.length &&
           (address.bytes[start] == '/' || address.bytes[start] == '\\')) {
        start++;
    }
    return scheme > 0 || start >= 2 ? start : 0;
}

void links_check_image(InjectionScanner *scanner, Text rest) {
    Text address = take_address(rest);
    size_t authority = find_authority(address);
    if (authority > 0 && has_query(address) &&
        !is_allowed(scanner->allowed_hosts, host_of(text_from(address, authority)))) {
        shape_report(scanner, SHAPE_EXFILTRATION_LINK, "an image would send a query to its host",
                     address);
    }
}
