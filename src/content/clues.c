/* Gathers the clues from a schema's documents. */
#include "content/clues.h"

static void add_hash(Clues *clues, uint64_t hash, Clue clue) {
    clues->slots[clue_first_slot(hash)] |= (uint8_t)clue;
    clues->slots[clue_second_slot(hash)] |= (uint8_t)clue;
}

/* A string may come back with stops after it. */
static void add_outline(Clues *clues, char first, size_t length, Clue clue) {
    for (size_t stops = 0; stops <= MOST_CLOSING_STOPS; stops++) {
        clues->by_outline[clue_outline_slot(first, length + stops)] |= (uint8_t)clue;
    }
}

static void add_clue(Clues *clues, const JsonValue *value, Clue clue) {
    if (clue < CLUE_OFFERED) {
        bool is_number = value->tag & JSON_NUMBER;
        clues->by_type[is_number ? JSON_INTEGER : json_type(value)] |= (uint8_t)clue;
        clues->by_type[JSON_DECIMAL] = clues->by_type[JSON_INTEGER];
        if (value->tag & JSON_STRING) {
            add_outline(clues, value->text[0], without_closing_stops(json_text(value)).length,
                        clue);
        }
    }
    add_hash(clues, clue_hash(value), clue);
}

static void add_items(Clues *clues, const JsonValue *array, Clue clue) {
    JSON_EACH_ITEM(item, array) {
        add_clue(clues, item, clue);
    }
}

static void add_required(Clues *clues, const JsonValue *array) {
    JSON_EACH_ITEM(item, array) {
        if (json_is(item, JSON_STRING)) {
            JsonValue name = name_from_string(item);
            clues->slots[clue_name_slot(&name)] |= CLUE_REQUIRED;
        }
    }
}

/* A name such as "first_name" may also come back as "First name". */
static void add_names(Clues *clues, const JsonValue *properties) {
    JSON_EACH_MEMBER(name, properties) {
        char head[sizeof(uint64_t)] = {0};
        for (size_t index = 0; index < sizeof head && index < name->length; index++) {
            head[index] = fold_name_byte(name->text[index]);
        }
        add_hash(clues, clue_text_hash(name->length, load_word(head)), CLUE_NAME);
        add_outline(clues, head[0], name->length, CLUE_NAME);
        add_clue(clues, name, CLUE_NAME);
    }
}

/* Short labels often reach a small limit by chance, so such a limit is left out. */
static void add_limit(Clues *clues, Text digits) {
    const size_t least_prose = 20;
    const size_t most_digits = 9;
    size_t limit = 0;
    for (size_t index = 0;
         index < digits.length && index < most_digits && ascii_is_digit(digits.bytes[index]);
         index++) {
        limit = limit * 10 + (size_t)(digits.bytes[index] - '0');
    }
    if (limit >= least_prose) {
        clues->slots[limit % COUNT_OF(clues->slots)] |= CLUE_LIMIT;
        clues->least_limit = limit < clues->least_limit ? limit : clues->least_limit;
    }
}

/* Any string in the schema may be mistaken for a keyword here. That is harmless, since a needless
 * clue only costs time. */
static void add_keyword(Clues *clues, Text keyword, const JsonValue *value) {
    if (text_equal(keyword, TEXT("default"))) {
        add_clue(clues, value, CLUE_DEFAULT);
    } else if (text_equal(keyword, TEXT("description")) && json_is(value, JSON_STRING)) {
        add_clue(clues, value, CLUE_DESCRIPTION);
    } else if (text_equal(keyword, TEXT("properties")) && json_is(value, JSON_OBJECT)) {
        add_names(clues, value);
    } else if (text_equal(keyword, TEXT("maxLength")) &&
               json_is(value, JSON_NUMBER | JSON_STRING)) {
        add_limit(clues, json_text(value));
    } else if (text_equal(keyword, TEXT("const"))) {
        add_clue(clues, value, CLUE_OFFERED);
    } else if (text_equal(keyword, TEXT("required")) && json_is(value, JSON_ARRAY)) {
        add_required(clues, value);
    } else if (text_equal(keyword, TEXT("enum")) && json_is(value, JSON_ARRAY)) {
        add_items(clues, value, CLUE_OFFERED);
        if (value->length > 1) {
            add_clue(clues, value + 1, CLUE_FIRST_OPTION);
        }
    }
}

void clues_gather(Clues *clues, const Schema *schema) {
    memset(clues, 0, sizeof *clues);
    clues->schema = schema;
    clues->least_limit = SIZE_MAX;
    for (const SchemaDocument *document = schema->documents; document; document = document->next) {
        const JsonValue *root = document->json.root;
        if (!root) {
            continue;
        }
        for (const JsonValue *value = root; value + 1 < json_next(root); value++) {
            if (value->tag & JSON_STRING) {
                add_keyword(clues, json_text(value), value + 1);
            }
        }
    }
}
