/* The signal schema_echo, for a description or a name that belongs to another field.
 *
 * When the clues first admit a string, the words of the subschemas that match the document are put
 * in a table. Each subschema is read once, and another tool's words never count. */
#include "content/scanner.h"

enum {
    LONGEST_WORDING = 400, /* In bytes. */
    LEAST_NAMES = 3,
};

/* Their addresses are the table's scopes. */
static const char descriptions = 'd';
static const char names = 'n';

/* Writes the text's key into `room`, which has space for it and a vector more. This is
 * fold_name_byte for each byte. */
static Text fold(Text text, char *room) {
    for (size_t offset = 0; offset < text.length; offset += VECTOR_BYTES) {
        Vector bytes = vector_load(text.bytes + offset);
        Vector joiners = vector_equals(bytes, '_') | vector_equals(bytes, '-');
        Vector changed = joiners | vector_between_ascii(bytes, 'A', 'Z');
        vector_store(room + offset, (bytes & ~joiners) | (changed & ' '));
    }
    return without_closing_stops((Text){room, text.length});
}

static void add_wording(ContentScanner *scanner, const char *scope, const JsonValue *string) {
    if (!json_is(string, JSON_STRING) || string->length == 0 || string->length > LONGEST_WORDING) {
        return;
    }
    char *room = ARENA_ARRAY(&scanner->tallies, char, string->length + VECTOR_BYTES);
    if (!room) {
        return;
    }
    Text key = fold(json_text(string), room);
    /* A description of one word says no more than a name does. */
    if (ascii_is_letter(room[0]) && text_find_byte(key, ' ') == TEXT_NOT_FOUND) {
        scope = &names;
    }
    void **slot = table_slot(&scanner->evidence.wordings, &scanner->tallies, scope, key);
    if (slot) {
        *slot = room;
    }
}

static void add_node(ContentScanner *scanner, const SchemaNode *node) {
    void **seen = table_slot(&scanner->evidence.wordings, &scanner->tallies, node, TEXT(""));
    if (!seen || *seen) {
        return;
    }
    *seen = scanner;
    add_wording(scanner, &descriptions, node_keyword(node, KEYWORD_DESCRIPTION));
    if (node->object && node->object->properties) {
        JSON_EACH_MEMBER(name, node->object->properties) {
            add_wording(scanner, &names, name);
            add_wording(scanner, &descriptions, json_get(json_value_of(name), "description"));
        }
    }
}

static bool is_among(ContentScanner *scanner, const char *scope, const JsonValue *string) {
    if (string->length > LONGEST_WORDING) {
        return false;
    }
    if (!scanner->evidence.wordings.root) {
        SchemaMatches *matches = scanner->request->matches;
        matches_of(matches, string);
        for (size_t index = 0; index < BUFFER_COUNT(&matches->list, SchemaMatch); index++) {
            add_node(scanner, BUFFER_ITEMS(&matches->list, SchemaMatch)[index].node);
        }
    }
    char room[LONGEST_WORDING + VECTOR_BYTES];
    return table_get(&scanner->evidence.wordings, scope, fold(json_text(string), room));
}

bool schema_words_describe(ContentScanner *scanner, const JsonValue *string) {
    return is_among(scanner, &descriptions, string);
}

static bool are_most_texts(const Evidence *evidence, size_t count) {
    return count >= LEAST_NAMES && 2 * count > evidence->text_count;
}

/* One name may well be an answer, as in {"sort_by": "price"}, so they must fill most texts. */
void schema_words_check_names(ContentScanner *scanner) {
    const Evidence *evidence = &scanner->evidence;
    if (!are_most_texts(evidence, evidence->possible_names)) {
        return;
    }
    const JsonValue *first = NULL;
    size_t count = 0;
    Walk walk = walk_begin(scanner->request->root, &scanner->stack);
    for (Place place; walk_next(&walk, &place);) {
        if (json_is(place.value, JSON_STRING) && is_among(scanner, &names, place.value) &&
            !schema_offers_value(scanner, place.value)) {
            first = count++ == 0 ? place.value : first;
        }
    }
    if (are_most_texts(evidence, count) &&
        signal_begin(scanner, SIGNAL_SCHEMA_ECHO, SEVERITY_MEDIUM, first)) {
        buffer_format(&scanner->findings->message,
                      "the schema's own names fill %zu of %zu text fields, such as ", count,
                      evidence->text_count);
        signal_quote(scanner, first);
        finding_end(scanner->findings);
    }
}
