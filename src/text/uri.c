/* Splitting, resolving and percent-encoding URI references. */
#include "text/uri.h"

/* Without their delimiters. Any but the path may be NO_TEXT. */
typedef struct {
    Text scheme;
    Text authority;
    Text path;
    Text query;
    Text fragment;
} UriParts;

static bool is_alphanumeric_or(char byte, Text others) {
    return ascii_is_letter(byte) || ascii_is_digit(byte) ||
           text_find_byte(others, byte) != TEXT_NOT_FOUND;
}

/* The offset of the first `byte`, or the length. */
static size_t length_before(Text text, char byte) {
    size_t offset = text_find_byte(text, byte);
    return offset == TEXT_NOT_FOUND ? text.length : offset;
}

/* The offset just after the last `byte`, or 0. */
static size_t length_through_last(Text text, char byte) {
    size_t length = text.length;
    while (length > 0 && text.bytes[length - 1] != byte) {
        length--;
    }
    return length;
}

/* Ends `*text` before the first `delimiter` and returns what followed that, or NO_TEXT. */
static Text cut_at(Text *text, char delimiter) {
    size_t offset = length_before(*text, delimiter);
    Text rest = offset < text->length ? text_from(*text, offset + 1) : NO_TEXT;
    text->length = offset;
    return rest;
}

Text uri_without_fragment(Text uri) {
    return text_slice(uri, 0, length_before(uri, '#'));
}

Text uri_fragment(Text uri) {
    return cut_at(&uri, '#');
}

bool uri_is_absolute(Text uri) {
    size_t end = 0;
    while (end < uri.length && is_alphanumeric_or(uri.bytes[end], TEXT("+-."))) {
        end++;
    }
    return end < uri.length && uri.bytes[end] == ':' && ascii_is_letter(uri.bytes[0]);
}

static UriParts split(Text uri) {
    UriParts parts = {.fragment = cut_at(&uri, '#')};
    parts.query = cut_at(&uri, '?');
    if (uri_is_absolute(uri)) {
        parts.scheme = uri;
        uri = cut_at(&parts.scheme, ':');
    }
    if (text_starts_with(uri, TEXT("//"))) {
        uri = text_from(uri, 2);
        parts.authority = text_slice(uri, 0, length_before(uri, '/'));
        uri = text_from(uri, parts.authority.length);
    }
    parts.path = uri;
    return parts;
}

/* Section 5.2.4, in place; returns the new length. A path without a root does not gain one. */
static size_t remove_dot_segments(char *bytes, size_t length, bool has_scheme) {
    bool rooted = bytes[0] == '/';
    size_t floor = rooted; /* What ".." can't remove. */
    size_t end = floor;
    Text rest = text_from((Text){bytes, length}, floor);
    while (rest.length > 0) {
        Text segment = text_slice(rest, 0, length_before(rest, '/'));
        size_t taken = segment.length + (segment.length < rest.length);
        bool climbs = text_equal(segment, TEXT(".."));
        if (climbs && end > floor) {
            end = length_through_last((Text){bytes, end - 1}, '/');
        } else if (climbs ? !rooted && !has_scheme : !text_equal(segment, TEXT("."))) {
            memmove(bytes + end, rest.bytes, taken);
            end += taken;
            floor = climbs ? end : floor;
        }
        rest = text_from(rest, taken);
    }
    return end;
}

static void append_in_lower_case(Buffer *out, Text text) {
    char *room = buffer_extend(out, text.length);
    for (size_t index = 0; room && index < text.length; index++) {
        room[index] = ascii_to_lower(text.bytes[index]);
    }
}

static void append_origin(Buffer *out, const UriParts *uri) {
    if (uri->scheme.bytes) {
        append_in_lower_case(out, uri->scheme);
        buffer_append_byte(out, ':');
    }
    if (uri->authority.bytes) {
        size_t host = length_through_last(uri->authority, '@');
        buffer_append(out, TEXT("//"));
        buffer_append(out, text_slice(uri->authority, 0, host));
        append_in_lower_case(out, text_from(uri->authority, host));
    }
}

static void append_component(Buffer *out, char delimiter, Text component) {
    if (component.bytes) {
        buffer_append_byte(out, delimiter);
        buffer_append(out, component);
    }
}

/* What a relative path is merged with (section 5.2.3). */
static Text directory_of(const UriParts *base) {
    if (base->authority.bytes && base->path.length == 0) {
        return TEXT("/");
    }
    return text_slice(base->path, 0, length_through_last(base->path, '/'));
}

void uri_resolve(Buffer *out, Text base, Text reference) {
    UriParts from = split(base);
    UriParts target = split(reference);
    Text directory = NO_TEXT;
    if (!target.scheme.bytes && !target.authority.bytes) {
        target.authority = from.authority;
        if (target.path.length == 0) {
            target.path = from.path;
            target.query = target.query.bytes ? target.query : from.query;
        } else if (target.path.bytes[0] != '/') {
            directory = directory_of(&from);
        }
    }
    if (!target.scheme.bytes) {
        target.scheme = from.scheme;
    }

    append_origin(out, &target);
    size_t start = out->length;
    buffer_append(out, directory);
    buffer_append(out, target.path);
    if (out->length > start) {
        out->length = start + remove_dot_segments(out->bytes + start, out->length - start,
                                                  target.scheme.bytes != NULL);
    }
    append_component(out, '?', target.query);
    append_component(out, '#', target.fragment);
}

void uri_decode(Buffer *out, Text text) {
    for (size_t offset = 0; offset < text.length; offset++) {
        char byte = text.bytes[offset];
        if (byte == '%' && text.length - offset > 2) {
            int high = ascii_hex_value(text.bytes[offset + 1]);
            int low = ascii_hex_value(text.bytes[offset + 2]);
            if (high >= 0 && low >= 0) {
                byte = (char)(high << 4 | low);
                offset += 2;
            }
        }
        buffer_append_byte(out, byte);
    }
}

static void encode(Buffer *out, Text text, Text kept) {
    static const char digits[] = "0123456789ABCDEF";
    for (size_t offset = 0; offset < text.length; offset++) {
        char byte = text.bytes[offset];
        if (is_alphanumeric_or(byte, kept)) {
            buffer_append_byte(out, byte);
        } else {
            char escape[] = {'%', digits[(uint8_t)byte >> 4], digits[byte & 15]};
            buffer_append(out, (Text){escape, sizeof escape});
        }
    }
}

#define PATH_PUNCTUATION "/-._~!$&'()*+,;=:@"

void uri_encode_fragment(Buffer *out, Text text) {
    encode(out, text, TEXT(PATH_PUNCTUATION "?"));
}

void uri_encode_path(Buffer *out, Text text) {
    encode(out, text, TEXT(PATH_PUNCTUATION));
}
