/* Reads the keywords that apply other schemas to the same value. */
#include "schema/compiler.h"

static Union read_union(Compiler *compiler, NodeBuilder *builder, const JsonValue *array) {
    NodeList list = compiler_subschemas(compiler, builder, array);
    Union choice = {.branches = list.count ? COMPILER_ARRAY(compiler, Branch, list.count) : NULL};
    for (; choice.branches && choice.count < list.count; choice.count++) {
        choice.branches[choice.count].schema = list.nodes[choice.count];
    }
    return choice;
}

static Reference read_dynamic_reference(Compiler *compiler, const Keywords *keywords) {
    const JsonValue *recursive = keywords->of[KEYWORD_RECURSIVE_REF];
    if (!recursive) {
        return (Reference){.uri = keywords->of[KEYWORD_DYNAMIC_REF],
                           .keyword = KEYWORD_DYNAMIC_REF};
    }
    if (keywords->of[KEYWORD_DYNAMIC_REF]) {
        compiler_refuse(compiler, recursive, "no dialect has both $recursiveRef and $dynamicRef");
    }
    return (Reference){.uri = recursive, .keyword = KEYWORD_RECURSIVE_REF};
}

void compiler_read_in_place_rules(Compiler *compiler, NodeBuilder *builder,
                                  const Keywords *keywords) {
    InPlaceRules *rules = COMPILER_NEW(compiler, InPlaceRules);
    if (!rules) {
        return;
    }
    rules->reference = (Reference){.uri = keywords->of[KEYWORD_REF], .keyword = KEYWORD_REF};
    rules->dynamic_reference = read_dynamic_reference(compiler, keywords);
    rules->all_of = compiler_subschemas(compiler, builder, keywords->of[KEYWORD_ALL_OF]);
    rules->any_of = read_union(compiler, builder, keywords->of[KEYWORD_ANY_OF]);
    rules->one_of = read_union(compiler, builder, keywords->of[KEYWORD_ONE_OF]);
    rules->negated = compiler_subschema(compiler, builder, keywords->of[KEYWORD_NOT]);
    rules->condition = compiler_subschema(compiler, builder, keywords->of[KEYWORD_IF]);
    rules->then_schema = compiler_subschema(compiler, builder, keywords->of[KEYWORD_THEN]);
    rules->else_schema = compiler_subschema(compiler, builder, keywords->of[KEYWORD_ELSE]);
    builder->node.in_place = rules;
    const JsonValue *nullable = keywords->of[KEYWORD_NULLABLE];
    if (builder->node.language.dialect == DIALECT_GOOGLE && json_is(nullable, JSON_TRUE)) {
        compiler_add_null_branch(compiler, builder, nullable);
    }
}
