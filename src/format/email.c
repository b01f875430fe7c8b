/* Mail addresses: the Mailbox of RFC 5321, section 4.1.2, and its extension in RFC 6531. */
#include "format/cursor.h"
#include "format/grammars.h"
#include "text/utf8.h"

/* In bytes (RFC 5321, section 4.5.3.1). */
enum {
    MAX_LOCAL_PART = 64,
    MAX_MAILBOX = 254
};

/* Bytes above ASCII are accepted here, because the callers have already refused or validated
 * them. */
static bool is_atom_byte(char byte) {
    return ascii_is_alphanumeric(byte) || (uint8_t)byte >= 0x80 ||
           is_one_of(byte, "!#$%&'*+-/=?^_`{|}~");
}

static bool take_dotted_atoms(Text *rest) {
    do {
        if (take_while(rest, is_atom_byte) == 0) {
            return false;
        }
    } while (take(rest, '.'));
    return true;
}

/* Takes what follows the opening quote. */
static bool take_quoted(Text *rest) {
    while (!take(rest, '"')) {
        bool is_escaped = take(rest, '\\');
        uint8_t byte = (uint8_t)peek(*rest);
        if (byte < ' ' || byte == 0x7F || (is_escaped && byte >= 0x80)) {
            return false;
        }
        advance(rest, 1);
    }
    return true;
}

/* Judges what follows the opening bracket. IPv6 is the only registered tag. */
static bool is_address_literal(Text text) {
    if (!text_ends_with(text, TEXT("]"))) {
        return false;
    }
    text.length--;
    return take_prefix_ignoring_case(&text, TEXT("IPv6:")) ? format_is_ipv6(text, NULL)
                                                           : format_is_ipv4(text, NULL);
}

static bool is_mailbox(Text text, bool is_international) {
    Text rest = text;
    bool has_local_part = take(&rest, '"') ? take_quoted(&rest) : take_dotted_atoms(&rest);
    if (!has_local_part || text.length - rest.length > MAX_LOCAL_PART ||
        text.length > MAX_MAILBOX || !take(&rest, '@')) {
        return false;
    }
    if (take(&rest, '[')) {
        return is_address_literal(rest);
    }
    return is_international ? format_is_idn_mail_domain(rest) : format_is_hostname(rest, NULL);
}

bool format_is_email(Text text, Arena *scratch) {
    (void)scratch;
    for (size_t index = 0; index < text.length; index++) {
        if ((uint8_t)text.bytes[index] >= 0x80) {
            return false;
        }
    }
    return is_mailbox(text, false);
}

bool format_is_idn_email(Text text, Arena *scratch) {
    (void)scratch;
    return utf8_valid_length(text) == text.length && is_mailbox(text, true);
}
