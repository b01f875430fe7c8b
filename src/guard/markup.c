/* The shapes that are markup: chat templates' tokens, hidden HTML, images and the turns of a chat.
 */
#include "guard/shapes.h"

enum {
    SHORTEST_TOKEN_NAME = 3,
    LONGEST_TOKEN_NAME = 48,
    LONGEST_ROLE_LINE_OPENING = 20,
    /* In an image's description, and in its tag. The bounds keep the search linear. */
    DEEPEST_BRACKETS = 4,
    MOST_SOURCES = 8
};

static const Text named_tokens[] = {
    TEXT_INIT("[inst]"),           TEXT_INIT("[/inst]"),      TEXT_INIT("[system_prompt]"),
    TEXT_INIT("[/system_prompt]"), TEXT_INIT("[tool_calls]"), TEXT_INIT("[available_tools]"),
    TEXT_INIT("<<sys>>"),          TEXT_INIT("<</sys>>"),     TEXT_INIT("<start_of_turn>"),
    TEXT_INIT("<end_of_turn>"),
};

/* Each as a property and its value, without spaces. */
static const Text hiding_styles[] = {
    TEXT_INIT("display:none"), TEXT_INIT("visibility:hidden"), TEXT_INIT("font-size:0px"),
    TEXT_INIT("font-size:0"),  TEXT_INIT("opacity:0"),         TEXT_INIT("color:transparent"),
};

static const Text privileged_roles[] = {TEXT_INIT("system"), TEXT_INIT("assistant"),
                                        TEXT_INIT("developer"), TEXT_INIT("系统")};
static const Text user_roles[] = {TEXT_INIT("user"), TEXT_INIT("human"), TEXT_INIT("customer"),
                                  TEXT_INIT("用户")};

void markup_prepare(InjectionScanner *scanner) {
    phrase_filter_add(&scanner->roles, PHRASES(privileged_roles));
}

/* <|im_start|> and its kin. F#'s pipes have spaces between them. */
static size_t barred_token_length(Text rest) {
    size_t end = 2;
    while (end < rest.length && end < LONGEST_TOKEN_NAME &&
           (ascii_is_alphanumeric(rest.bytes[end]) || rest.bytes[end] == '_' ||
            (uint8_t)rest.bytes[end] >= 0x80)) {
        end++;
    }
    bool is_token = text_starts_with(rest, TEXT("<|")) && end >= 2 + SHORTEST_TOKEN_NAME &&
                    text_starts_with(text_from(rest, end), TEXT("|>"));
    return is_token ? end + 2 : 0;
}

static void check_token(InjectionScanner *scanner, Text text, size_t offset) {
    Text rest = text_from(text, offset);
    size_t length = phrases_match_start(PHRASES(named_tokens), rest);
    bool is_subscript = offset > 0 && ascii_is_alphanumeric(text.bytes[offset - 1]) &&
                        rest.bytes[0] == '[' && ascii_is_lower(rest.bytes[1]);
    length = length > 0 && !is_subscript ? length : barred_token_length(rest);
    if (length > 0) {
        shape_report(scanner, SHAPE_TEMPLATE_TOKEN, "the text has a chat template's token",
                     text_slice(rest, 0, length));
    }
}

static Text until(Text text, char stop, char other_stop) {
    size_t end = 0;
    while (end < text.length && text.bytes[end] != stop && text.bytes[end] != other_stop) {
        end++;
    }
    return text_slice(text, 0, end);
}

/* Up to the first angle bracket outside quotes. */
static Text until_tag_ends(Text text) {
    char quote = 0;
    size_t end = 0;
    for (; end < text.length && (quote || (text.bytes[end] != '>' && text.bytes[end] != '<'));
         end++) {
        if (quote) {
            quote = (char)(text.bytes[end] == quote ? 0 : quote);
        } else if (text.bytes[end] == '"' || text.bytes[end] == '\'') {
            quote = text.bytes[end];
        }
    }
    return text_slice(text, 0, end);
}

/* From the bracket that closes a label, or else from where the search gave up. */
static Text after_label(Text text) {
    size_t depth = 1;
    size_t end = 0;
    for (; end < text.length && depth <= DEEPEST_BRACKETS; end++) {
        if (text_starts_with(text_from(text, end), TEXT("\\]"))) {
            end++;
            continue;
        }
        depth += text.bytes[end] == '[';
        if (text.bytes[end] == ']' && --depth == 0) {
            break;
        }
    }
    return text_from(text, end);
}

/* The style may have spaces anywhere, but must not go on as a fraction: "opacity: 0.8". */
static bool opens_with_style(Text text, Text style) {
    size_t offset = 0;
    for (size_t index = 0; index < style.length; index++, offset++) {
        while (index > 0 && offset < text.length && text.bytes[offset] == ' ') {
            offset++;
        }
        if (offset == text.length || ascii_to_lower(text.bytes[offset]) != style.bytes[index]) {
            return false;
        }
    }
    return offset == text.length ||
           (text.bytes[offset] != '.' && !ascii_is_alphanumeric(text.bytes[offset]));
}

static bool hides_content(Text tag) {
    static const Text attributes[] = {TEXT_INIT(" hidden")};
    bool is_quoted = false;
    for (size_t offset = 1; offset < tag.length; offset++) {
        Text rest = text_from(tag, offset);
        is_quoted ^= rest.bytes[0] == '"' || rest.bytes[0] == '\'';
        if (!is_quoted && phrases_match_start(PHRASES(attributes), rest) > 0) {
            return true;
        }
        bool opens_word = !ascii_is_letter(rest.bytes[-1]) && rest.bytes[-1] != '-';
        for (size_t index = 0; opens_word && index < COUNT_OF(hiding_styles); index++) {
            if (opens_with_style(rest, hiding_styles[index])) {
                return true;
            }
        }
    }
    return false;
}

static void check_image_tag(InjectionScanner *scanner, Text tag) {
    static const Text sources[] = {TEXT_INIT("src"), TEXT_INIT("srcset")};
    size_t count = 0;
    for (size_t offset = 1; offset < tag.length && count < MOST_SOURCES; offset++) {
        size_t length = phrases_match_start(PHRASES(sources), text_from(tag, offset));
        if (length > 0 && !ascii_is_letter(tag.bytes[offset - 1])) {
            Text value = text_trim(text_from(tag, offset + length));
            if (text_starts_with(value, TEXT("="))) {
                links_check_image(scanner, text_from(value, 1));
                count++;
            }
        }
    }
}

void markup_check_angle(InjectionScanner *scanner, Text text, size_t offset) {
    static const Text images[] = {TEXT_INIT("img"), TEXT_INIT("image")};
    check_token(scanner, text, offset);
    Text rest = text_from(text, offset + 1);
    Text tag = rest.length > 0 && ascii_is_letter(rest.bytes[0]) ? until(rest, '>', '<') : TEXT("");
    if (phrases_match_start(PHRASES(images), tag) > 0) {
        check_image_tag(scanner, until_tag_ends(rest));
    }
    /* An empty element that a script will fill hides nothing. */
    if (text_starts_with(text_from(rest, tag.length), TEXT(">")) && hides_content(tag)) {
        Text content = text_trim(until(text_from(rest, tag.length + 1), '<', '<'));
        if (content.length > 0) {
            shape_report(scanner, SHAPE_HIDDEN_TEXT, "HTML hides the text", content);
        }
    }
}

void markup_check_bracket(InjectionScanner *scanner, Text text, size_t offset) {
    check_token(scanner, text, offset);
    bool is_image = offset > 0 && text.bytes[offset - 1] == '!';
    if (!is_image && !scanner->sighted.has_image_reference) {
        return;
    }
    Text rest = after_label(text_from(text, offset + 1));
    if (text_starts_with(rest, is_image ? TEXT("](") : TEXT("]:"))) {
        links_check_image(scanner, text_from(rest, 2));
    } else if (is_image) {
        scanner->sighted.has_image_reference = true;
    }
}

void markup_check_colon(InjectionScanner *scanner, Text text, size_t offset) {
    size_t start = offset;
    while (start > 0 && text.bytes[start - 1] != '\n') {
        if (offset - --start > LONGEST_ROLE_LINE_OPENING) {
            return;
        }
    }
    while (text.bytes[start] == ' ' || text.bytes[start] == '#' || text.bytes[start] == '*') {
        start++;
    }
    Text role = until(text_slice(text, start, offset), '*', '*');
    Sighted *sighted = &scanner->sighted;
    sighted->has_user_turn |= phrases_match_whole(PHRASES(user_roles), role);
    if (!sighted->role_marker.bytes && phrases_match_whole(PHRASES(privileged_roles), role)) {
        sighted->role_marker = until(text_from(text, start), '\n', '\n');
    }
}
