/* Gathers the clues from a schema's documents. */
#include "content/clues.h"

static void add_clue(Clues *clues, const JsonValue *value, Clue clue) {
    if (clue < CLUE_OFFERED) {
        clues->types |= value->tag & JSON_NUMBER ? JSON_NUMBER : json_type(value);
    }
    clues->slots[clue_slot(value)] |= (uint8_t)clue;
}

static void add_items(Clues *clues, const JsonValue *array, Clue clue) {
    JSON_EACH_ITEM(item, array) {
        add_clue(clues, item, clue);
    }
}

/* Any string in the schema may be mistaken for a keyword here. That is harmless, since a needless
 * clue only costs time. */
static void add_keyword(Clues *clues, Text keyword, const JsonValue *value) {
    if (text_equal(keyword, TEXT("default"))) {
        add_clue(clues, value, CLUE_DEFAULT);
    } else if (text_equal(keyword, TEXT("description")) && json_is(value, JSON_STRING)) {
        add_clue(clues, value, CLUE_DESCRIPTION);
    } else if (text_equal(keyword, TEXT("const"))) {
        add_clue(clues, value, CLUE_OFFERED);
    } else if (text_equal(keyword, TEXT("required")) && json_is(value, JSON_ARRAY)) {
        add_items(clues, value, CLUE_REQUIRED);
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
