/* Puts what a target makes of a keyword, a trait or a size into words, with the mend. */
#include "lint/linter.h"

#define DESCRIBE_IT "say it in \"description\", and check replies against the full schema"
#define WRAP_IT "make it a member of an object"

static const struct {
    const char *code;
    const char *words;
    const char *mend;
} traits[TRAIT_COUNT] = {
    [TRAIT_OPEN_OBJECT] = {"open_object", "an object that allows other members",
                           "set \"additionalProperties\" to false; make a map a list of pairs"},
    [TRAIT_OPTIONAL_MEMBER] = {"optional_member", "a member that is not required",
                               "add it to \"required\", and allow null if it may be missing"},
    [TRAIT_UNDECLARED_REQUIRED] = {"undeclared_required", "a required name that is not declared",
                                   "add it to \"properties\""},
    [TRAIT_EMPTY_OBJECT] = {"empty_object", "an object without members", "declare its members"},
    [TRAIT_BARE_ARRAY] = {"bare_array", "an array without \"items\"", "give its items a schema"},
    [TRAIT_UNTYPED] = {"untyped", "a schema without a type", "add \"type\""},
    [TRAIT_TYPE_LIST] = {"type_list", "a list of types", "use \"nullable\" or \"anyOf\""},
    [TRAIT_ITEMS_LIST] = {"items_list", "a list in \"items\"", "make the tuple an object"},
    [TRAIT_RESPONSE_NOT_OBJECT] = {"root_not_object", "a root whose type is not \"object\"",
                                   WRAP_IT},
    [TRAIT_TOOL_NOT_OBJECT] = {"root_not_object", "arguments whose type is not \"object\"",
                               WRAP_IT},
    [TRAIT_RESPONSE_UNION] = {"root_union", "a combination of schemas at the root", WRAP_IT},
    [TRAIT_TOOL_UNION] = {"root_union", "a combination of schemas at a tool's root", WRAP_IT},
    [TRAIT_UNION_SIBLINGS] = {"union_siblings", "\"anyOf\" beside \"type\" or \"properties\"",
                              "move those keywords into each branch"},
    [TRAIT_NESTED_ALL_OF] = {"nested_all_of", "a reference or a combination within \"allOf\"",
                             "merge the branches into one schema"},
    [TRAIT_RECURSION] = {"recursion", "a recursive schema",
                         "unroll it to a fixed depth, or use a flat list with ids"},
    [TRAIT_OUTSIDE_REFERENCE] = {"outside_reference", "a reference to another document",
                                 "copy that schema into \"$defs\""},
    [TRAIT_DEEP_REFERENCE] = {"deep_reference", "a reference to anything but a root's definition",
                              "move that schema into the root's \"$defs\""},
    [TRAIT_REFERENCE_SIBLINGS] = {"reference_siblings", "a keyword beside \"$ref\"",
                                  "remove it, or put the reference in an \"anyOf\""},
    [TRAIT_CONTAINER_VALUE] = {"container_value", "an array or an object as a fixed value",
                               "describe it with \"properties\" or \"items\""},
    [TRAIT_UNTYPED_ENUM] = {"untyped_enum", "\"enum\" without \"type\"", "add \"type\""},
    [TRAIT_NON_STRING_ENUM] = {"non_string_enum", "an \"enum\" with other values than strings",
                               "write the values as strings"},
    [TRAIT_LARGE_MIN_ITEMS] = {"large_min_items", "\"minItems\" above 1", DESCRIBE_IT},
    [TRAIT_OTHER_FORMAT] = {"other_format", "this format", DESCRIBE_IT},
    [TRAIT_LOOKAROUND] = {"lookaround", "a pattern with a lookaround", DESCRIBE_IT},
    [TRAIT_BACKREFERENCE] = {"backreference", "a pattern with a backreference", DESCRIBE_IT},
    [TRAIT_WORD_BOUNDARY] = {"word_boundary", "a pattern with a word boundary", DESCRIBE_IT},
    [TRAIT_MISPLACED_PROPERTIES] = {"misplaced_properties", "\"properties\" on another type",
                                    "set \"type\" to \"object\", or remove it"},
    [TRAIT_UNKNOWN_MEMBER] = {"unknown_member", "a member that is no keyword", "remove it"},
};

static const char *const verbs[] = {
    [SUPPORT_MAYBE_IGNORED] = "may not enforce",
    [SUPPORT_IGNORED] = "does not enforce",
    [SUPPORT_MAYBE_REJECTED] = "may reject",
    [SUPPORT_REJECTED] = "rejects",
};

static Support at_worst(Judge judge, Support support) {
    return support > judge.worst ? judge.worst : support;
}

void judge_trait(Judge judge, Trait trait, const JsonValue *at) {
    Support support = at_worst(judge, target_trait(judge.target, trait));
    if (support > SUPPORT_FULL) {
        LintRule rule = {traits[trait].code, traits[trait].mend, support == SUPPORT_REJECTED};
        linter_add(judge.linter, rule, at, "%s %s %s", target_name(judge.target), verbs[support],
                   traits[trait].words);
    }
}

static const char *keyword_mend(Keyword keyword) {
    switch (keyword) {
    case KEYWORD_ONE_OF:
        return "use \"anyOf\", with branches that exclude each other";
    case KEYWORD_ALL_OF:
        return "merge the branches into one schema";
    case KEYWORD_CONST:
        return "use an \"enum\" of one value";
    case KEYWORD_PREFIX_ITEMS:
        return "make the tuple an object";
    case KEYWORD_NULLABLE:
        return "add \"null\" to \"type\"";
    case KEYWORD_REF:
    case KEYWORD_DEFS:
    case KEYWORD_DEFINITIONS:
        return "write each schema out where it is used";
    default:
        return keyword_table[keyword].group & GROUPS_THAT_CONSTRAIN ? DESCRIBE_IT : "remove it";
    }
}

void judge_keyword(Judge judge, Keyword keyword, const JsonValue *name) {
    Support support = at_worst(judge, target_support(judge.target, keyword));
    if (support > SUPPORT_FULL) {
        LintRule rule = {support >= SUPPORT_MAYBE_REJECTED ? "unsupported_keyword"
                                                           : "unenforced_keyword",
                         keyword_mend(keyword), support == SUPPORT_REJECTED};
        linter_add(judge.linter, rule, name, "%s %s \"%s\"", target_name(judge.target),
                   verbs[support], keyword_name(keyword));
    }
}

void judge_limit(Judge judge, const JsonValue *at, size_t count, uint32_t most, const char *what) {
    Linter *linter = judge.linter;
    Support support = at_worst(judge, target_facts(judge.target)->limits.excess);
    if (most == 0 || count <= most || !linter_is_first(linter, &linter->reported, at, what)) {
        return;
    }
    /* Several limits may be passed at one place, so the place must not count as reported. */
    void **slot = table_slot(&linter->reported, &linter->solver.arena, at, TEXT("too_large"));
    if (slot) {
        *slot = NULL;
    }
    LintRule rule = {"too_large", "make it smaller, or split the request",
                     support == SUPPORT_REJECTED};
    linter_add(linter, rule, at, "%s %s more than %u %s, and this makes %zu",
               target_name(judge.target), verbs[support], most, what, count);
}
