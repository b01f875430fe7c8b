/* Reads the keywords for arrays. */
#include "schema/compiler.h"

static void read_items(Compiler *compiler, NodeBuilder *builder, ArrayRules *rules,
                       const Keywords *keywords) {
    const JsonValue *items = keywords->of[KEYWORD_ITEMS];
    const JsonValue *prefix = keywords->of[KEYWORD_PREFIX_ITEMS];
    /* It is read even where it has no effect, as it must be sound and may hold an id. */
    const SchemaNode *additional =
        compiler_subschema(compiler, builder, keywords->of[KEYWORD_ADDITIONAL_ITEMS]);
    if (!json_is(items, JSON_ARRAY)) {
        rules->prefix_keyword = KEYWORD_PREFIX_ITEMS;
        rules->prefix = compiler_subschemas(compiler, builder, prefix);
        rules->items_keyword = KEYWORD_ITEMS;
        rules->items = compiler_subschema(compiler, builder, items);
    } else if (prefix || builder->node.language.dialect == DIALECT_2020_12) {
        compiler_refuse(compiler, items,
                        "in 2020-12 \"items\" is one schema; a list of them is \"prefixItems\"");
    } else {
        rules->prefix_keyword = KEYWORD_ITEMS;
        rules->prefix =
            items->length ? compiler_subschemas(compiler, builder, items) : rules->prefix;
        rules->items_keyword = KEYWORD_ADDITIONAL_ITEMS;
        rules->items = additional;
    }
}

void compiler_read_array_rules(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords) {
    ArrayRules *rules = COMPILER_NEW(compiler, ArrayRules);
    if (!rules) {
        return;
    }
    read_items(compiler, builder, rules, keywords);
    rules->count = compiler_read_range(compiler, keywords->of[KEYWORD_MIN_ITEMS],
                                       keywords->of[KEYWORD_MAX_ITEMS]);
    rules->unique = json_is(keywords->of[KEYWORD_UNIQUE_ITEMS], JSON_TRUE);

    rules->contains = compiler_subschema(compiler, builder, keywords->of[KEYWORD_CONTAINS]);
    rules->contains_count = compiler_read_range(compiler, keywords->of[KEYWORD_MIN_CONTAINS],
                                                keywords->of[KEYWORD_MAX_CONTAINS]);
    if (!keywords->of[KEYWORD_MIN_CONTAINS]) {
        rules->contains_count.least = 1;
    }
    rules->contains_evaluates = dialect_in(builder->node.language.dialect, SINCE_2020);

    rules->unevaluated =
        compiler_subschema(compiler, builder, keywords->of[KEYWORD_UNEVALUATED_ITEMS]);
    builder->node.has_unevaluated |= rules->unevaluated != NULL;
    builder->node.array = rules;
}
