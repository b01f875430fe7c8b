/* What each provider's strict mode takes. A table changes as a whole, with its date. */
#include "lint/target.h"

/* clang-format off */
static const char *const openai_formats[] = {
    "date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid", NULL};
static const char *const claude_formats[] = {
    "date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid", "uri",
    NULL};
static const char *const gemini_formats[] = {"date-time", "date", "time", NULL};
static const char *const gemini_openapi_formats[] = {
    "float", "double", "int32", "int64", "enum", "email", "byte", "date", "date-time", "password",
    NULL};

/* From the guide to structured outputs, the SDKs' transforms, and errors that users report. */
static const TargetFacts openai = {
    .name = "openai",
    .date = "2026-12-25",
    .keywords = {
        [KEYWORD_TYPE] = SUPPORT_FULL,
        [KEYWORD_ENUM] = SUPPORT_FULL,
        [KEYWORD_ANY_OF] = SUPPORT_FULL,
        [KEYWORD_REF] = SUPPORT_FULL,
        [KEYWORD_PROPERTIES] = SUPPORT_FULL,
        [KEYWORD_REQUIRED] = SUPPORT_FULL,
        [KEYWORD_ITEMS] = SUPPORT_FULL,
        [KEYWORD_MINIMUM] = SUPPORT_FULL,
        [KEYWORD_MAXIMUM] = SUPPORT_FULL,
        [KEYWORD_EXCLUSIVE_MINIMUM] = SUPPORT_FULL,
        [KEYWORD_EXCLUSIVE_MAXIMUM] = SUPPORT_FULL,
        [KEYWORD_MULTIPLE_OF] = SUPPORT_FULL,
        [KEYWORD_CONST] = SUPPORT_FULL,
        [KEYWORD_ADDITIONAL_PROPERTIES] = SUPPORT_FULL,
        [KEYWORD_PATTERN] = SUPPORT_FULL,
        [KEYWORD_FORMAT] = SUPPORT_FULL,
        [KEYWORD_MIN_ITEMS] = SUPPORT_FULL,
        [KEYWORD_MAX_ITEMS] = SUPPORT_FULL,
        [KEYWORD_MIN_LENGTH] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_MAX_LENGTH] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_DEFAULT] = SUPPORT_MAYBE_REJECTED,
        [KEYWORD_ONE_OF] = SUPPORT_REJECTED,
        [KEYWORD_ALL_OF] = SUPPORT_REJECTED,
        [KEYWORD_NOT] = SUPPORT_REJECTED,
        [KEYWORD_IF] = SUPPORT_REJECTED,
        [KEYWORD_THEN] = SUPPORT_REJECTED,
        [KEYWORD_ELSE] = SUPPORT_REJECTED,
        [KEYWORD_DEPENDENCIES] = SUPPORT_REJECTED,
        [KEYWORD_DEPENDENT_REQUIRED] = SUPPORT_REJECTED,
        [KEYWORD_DEPENDENT_SCHEMAS] = SUPPORT_REJECTED,
        [KEYWORD_PREFIX_ITEMS] = SUPPORT_REJECTED,
        [KEYWORD_UNIQUE_ITEMS] = SUPPORT_REJECTED,
        [KEYWORD_CONTAINS] = SUPPORT_REJECTED,
        [KEYWORD_MIN_CONTAINS] = SUPPORT_REJECTED,
        [KEYWORD_MAX_CONTAINS] = SUPPORT_REJECTED,
        [KEYWORD_PROPERTY_NAMES] = SUPPORT_REJECTED,
        [KEYWORD_MIN_PROPERTIES] = SUPPORT_REJECTED,
        [KEYWORD_MAX_PROPERTIES] = SUPPORT_REJECTED,
        [KEYWORD_UNEVALUATED_ITEMS] = SUPPORT_REJECTED,
        [KEYWORD_UNEVALUATED_PROPERTIES] = SUPPORT_REJECTED,
    },
    .other_constraints = SUPPORT_MAYBE_REJECTED,
    .other_keywords = SUPPORT_FULL,
    .traits = {
        [TRAIT_BACKREFERENCE] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_CONTAINER_VALUE] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_OPEN_OBJECT] = SUPPORT_REJECTED,
        [TRAIT_OPTIONAL_MEMBER] = SUPPORT_REJECTED,
        [TRAIT_UNDECLARED_REQUIRED] = SUPPORT_REJECTED,
        [TRAIT_BARE_ARRAY] = SUPPORT_REJECTED,
        [TRAIT_UNTYPED] = SUPPORT_REJECTED,
        [TRAIT_ITEMS_LIST] = SUPPORT_REJECTED,
        [TRAIT_RESPONSE_NOT_OBJECT] = SUPPORT_REJECTED,
        [TRAIT_TOOL_NOT_OBJECT] = SUPPORT_REJECTED,
        [TRAIT_RESPONSE_UNION] = SUPPORT_REJECTED,
        [TRAIT_TOOL_UNION] = SUPPORT_REJECTED,
        [TRAIT_OUTSIDE_REFERENCE] = SUPPORT_REJECTED,
        [TRAIT_DEEP_REFERENCE] = SUPPORT_REJECTED,
        [TRAIT_REFERENCE_SIBLINGS] = SUPPORT_REJECTED,
        [TRAIT_OTHER_FORMAT] = SUPPORT_REJECTED,
        [TRAIT_LOOKAROUND] = SUPPORT_REJECTED,
    },
    .formats = openai_formats,
    .limits = {.properties = 5000, .depth = 10, .enum_values = 1000, .characters = 120000,
               .large_enum = 250, .large_enum_text = 15000, .excess = SUPPORT_REJECTED},
};

/* From the schema rules of structured outputs, and the SDK's transform. */
static const TargetFacts anthropic = {
    .name = "anthropic",
    .date = "2026-12-25",
    .keywords = {
        [KEYWORD_TYPE] = SUPPORT_FULL,
        [KEYWORD_ENUM] = SUPPORT_FULL,
        [KEYWORD_ANY_OF] = SUPPORT_FULL,
        [KEYWORD_REF] = SUPPORT_FULL,
        [KEYWORD_PROPERTIES] = SUPPORT_FULL,
        [KEYWORD_REQUIRED] = SUPPORT_FULL,
        [KEYWORD_ITEMS] = SUPPORT_FULL,
        [KEYWORD_CONST] = SUPPORT_FULL,
        [KEYWORD_ALL_OF] = SUPPORT_FULL,
        [KEYWORD_ADDITIONAL_PROPERTIES] = SUPPORT_FULL,
        [KEYWORD_PATTERN] = SUPPORT_FULL,
        [KEYWORD_FORMAT] = SUPPORT_FULL,
        [KEYWORD_MIN_ITEMS] = SUPPORT_FULL,
        [KEYWORD_MINIMUM] = SUPPORT_REJECTED,
        [KEYWORD_MAXIMUM] = SUPPORT_REJECTED,
        [KEYWORD_EXCLUSIVE_MINIMUM] = SUPPORT_REJECTED,
        [KEYWORD_EXCLUSIVE_MAXIMUM] = SUPPORT_REJECTED,
        [KEYWORD_MULTIPLE_OF] = SUPPORT_REJECTED,
        [KEYWORD_ONE_OF] = SUPPORT_REJECTED,
        [KEYWORD_NOT] = SUPPORT_REJECTED,
        [KEYWORD_MIN_LENGTH] = SUPPORT_REJECTED,
        [KEYWORD_MAX_LENGTH] = SUPPORT_REJECTED,
        [KEYWORD_MAX_ITEMS] = SUPPORT_REJECTED,
        [KEYWORD_UNIQUE_ITEMS] = SUPPORT_REJECTED,
        [KEYWORD_CONTAINS] = SUPPORT_REJECTED,
    },
    .other_constraints = SUPPORT_MAYBE_REJECTED,
    .other_keywords = SUPPORT_FULL,
    .traits = {
        [TRAIT_OTHER_FORMAT] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_UNTYPED] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_ITEMS_LIST] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_OPEN_OBJECT] = SUPPORT_REJECTED,
        [TRAIT_TOOL_NOT_OBJECT] = SUPPORT_REJECTED,
        [TRAIT_TOOL_UNION] = SUPPORT_REJECTED,
        [TRAIT_UNION_SIBLINGS] = SUPPORT_REJECTED,
        [TRAIT_NESTED_ALL_OF] = SUPPORT_REJECTED,
        [TRAIT_RECURSION] = SUPPORT_REJECTED,
        [TRAIT_OUTSIDE_REFERENCE] = SUPPORT_REJECTED,
        [TRAIT_CONTAINER_VALUE] = SUPPORT_REJECTED,
        [TRAIT_LARGE_MIN_ITEMS] = SUPPORT_REJECTED,
        [TRAIT_LOOKAROUND] = SUPPORT_REJECTED,
        [TRAIT_BACKREFERENCE] = SUPPORT_REJECTED,
        [TRAIT_WORD_BOUNDARY] = SUPPORT_REJECTED,
    },
    .formats = claude_formats,
    .limits = {.strict_tools = 20, .optional_members = 24, .union_members = 16,
               .excess = SUPPORT_REJECTED},
};

/* `responseJsonSchema` and `parametersJsonSchema`, which drop what they don't know. */
static const TargetFacts gemini = {
    .name = "gemini",
    .date = "2026-12-25",
    .keywords = {
        [KEYWORD_TYPE] = SUPPORT_FULL,
        [KEYWORD_ENUM] = SUPPORT_FULL,
        [KEYWORD_ANY_OF] = SUPPORT_FULL,
        [KEYWORD_REF] = SUPPORT_FULL,
        [KEYWORD_PROPERTIES] = SUPPORT_FULL,
        [KEYWORD_REQUIRED] = SUPPORT_FULL,
        [KEYWORD_ITEMS] = SUPPORT_FULL,
        [KEYWORD_ADDITIONAL_PROPERTIES] = SUPPORT_FULL,
        [KEYWORD_FORMAT] = SUPPORT_FULL,
        [KEYWORD_MINIMUM] = SUPPORT_FULL,
        [KEYWORD_MAXIMUM] = SUPPORT_FULL,
        [KEYWORD_MIN_ITEMS] = SUPPORT_FULL,
        [KEYWORD_MAX_ITEMS] = SUPPORT_FULL,
        [KEYWORD_PREFIX_ITEMS] = SUPPORT_FULL,
        [KEYWORD_ONE_OF] = SUPPORT_MAYBE_IGNORED,
    },
    .other_constraints = SUPPORT_IGNORED,
    .other_keywords = SUPPORT_FULL,
    .traits = {
        [TRAIT_OTHER_FORMAT] = SUPPORT_MAYBE_IGNORED,
        [TRAIT_CONTAINER_VALUE] = SUPPORT_MAYBE_IGNORED,
        [TRAIT_RECURSION] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_REFERENCE_SIBLINGS] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_OUTSIDE_REFERENCE] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_ITEMS_LIST] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_TOOL_NOT_OBJECT] = SUPPORT_REJECTED,
    },
    .formats = gemini_formats,
    .limits = {.tool_name = 128, .excess = SUPPORT_REJECTED},
};

/* `responseSchema` and `parameters`: a fixed message type, in which an unknown name is an error.
 * It spells `$ref` and `$defs` without the dollar. Only Vertex AI takes `additionalProperties`. */
static const TargetFacts gemini_openapi = {
    .name = "gemini-openapi",
    .date = "2026-12-25",
    .keywords = {
        [KEYWORD_TYPE] = SUPPORT_FULL,
        [KEYWORD_ENUM] = SUPPORT_FULL,
        [KEYWORD_ANY_OF] = SUPPORT_FULL,
        [KEYWORD_PROPERTIES] = SUPPORT_FULL,
        [KEYWORD_REQUIRED] = SUPPORT_FULL,
        [KEYWORD_ITEMS] = SUPPORT_FULL,
        [KEYWORD_FORMAT] = SUPPORT_FULL,
        [KEYWORD_NULLABLE] = SUPPORT_FULL,
        [KEYWORD_TITLE] = SUPPORT_FULL,
        [KEYWORD_DESCRIPTION] = SUPPORT_FULL,
        [KEYWORD_DEFAULT] = SUPPORT_FULL,
        [KEYWORD_MIN_ITEMS] = SUPPORT_FULL,
        [KEYWORD_MAX_ITEMS] = SUPPORT_FULL,
        [KEYWORD_MINIMUM] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_MAXIMUM] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_MIN_LENGTH] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_MAX_LENGTH] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_PATTERN] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_MIN_PROPERTIES] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_MAX_PROPERTIES] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_ONE_OF] = SUPPORT_REJECTED,
        [KEYWORD_PREFIX_ITEMS] = SUPPORT_REJECTED,
        [KEYWORD_SCHEMA] = SUPPORT_REJECTED,
    },
    .other_constraints = SUPPORT_MAYBE_REJECTED,
    .other_keywords = SUPPORT_MAYBE_REJECTED,
    .traits = {
        [TRAIT_OTHER_FORMAT] = SUPPORT_MAYBE_IGNORED,
        [TRAIT_RECURSION] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_UNKNOWN_MEMBER] = SUPPORT_REJECTED,
        [TRAIT_BARE_ARRAY] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_UNDECLARED_REQUIRED] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_NON_STRING_ENUM] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_TYPE_LIST] = SUPPORT_REJECTED,
        [TRAIT_ITEMS_LIST] = SUPPORT_REJECTED,
        [TRAIT_TOOL_NOT_OBJECT] = SUPPORT_REJECTED,
        [TRAIT_OUTSIDE_REFERENCE] = SUPPORT_REJECTED,
        [TRAIT_UNTYPED_ENUM] = SUPPORT_REJECTED,
        [TRAIT_MISPLACED_PROPERTIES] = SUPPORT_REJECTED,
    },
    .formats = gemini_openapi_formats,
    .limits = {.tool_name = 128, .excess = SUPPORT_REJECTED},
};

/* From the user guide, and the live tests that Pydantic AI reports. Much depends on the model. */
static const TargetFacts bedrock = {
    .name = "bedrock",
    .date = "2026-12-25",
    .keywords = {
        [KEYWORD_TYPE] = SUPPORT_FULL,
        [KEYWORD_ENUM] = SUPPORT_FULL,
        [KEYWORD_ANY_OF] = SUPPORT_FULL,
        [KEYWORD_REF] = SUPPORT_FULL,
        [KEYWORD_PROPERTIES] = SUPPORT_FULL,
        [KEYWORD_REQUIRED] = SUPPORT_FULL,
        [KEYWORD_ITEMS] = SUPPORT_FULL,
        [KEYWORD_CONST] = SUPPORT_FULL,
        [KEYWORD_ALL_OF] = SUPPORT_FULL,
        [KEYWORD_ADDITIONAL_PROPERTIES] = SUPPORT_FULL,
        [KEYWORD_PATTERN] = SUPPORT_FULL,
        [KEYWORD_FORMAT] = SUPPORT_FULL,
        [KEYWORD_MIN_ITEMS] = SUPPORT_FULL,
        [KEYWORD_MIN_LENGTH] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_MAX_LENGTH] = SUPPORT_MAYBE_IGNORED,
        [KEYWORD_MINIMUM] = SUPPORT_REJECTED,
        [KEYWORD_MAXIMUM] = SUPPORT_REJECTED,
        [KEYWORD_EXCLUSIVE_MINIMUM] = SUPPORT_REJECTED,
        [KEYWORD_EXCLUSIVE_MAXIMUM] = SUPPORT_REJECTED,
        [KEYWORD_MULTIPLE_OF] = SUPPORT_REJECTED,
        [KEYWORD_MAX_ITEMS] = SUPPORT_REJECTED,
    },
    .other_constraints = SUPPORT_MAYBE_REJECTED,
    .other_keywords = SUPPORT_FULL,
    .traits = {
        [TRAIT_OTHER_FORMAT] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_RECURSION] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_OUTSIDE_REFERENCE] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_TOOL_UNION] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_ITEMS_LIST] = SUPPORT_MAYBE_REJECTED,
        [TRAIT_OPEN_OBJECT] = SUPPORT_REJECTED,
        [TRAIT_TOOL_NOT_OBJECT] = SUPPORT_REJECTED,
        [TRAIT_LARGE_MIN_ITEMS] = SUPPORT_REJECTED,
        [TRAIT_LOOKAROUND] = SUPPORT_REJECTED,
        [TRAIT_BACKREFERENCE] = SUPPORT_REJECTED,
    },
    .formats = claude_formats,
    .limits = {.strict_tools = 20, .optional_members = 24, .union_members = 16,
               .excess = SUPPORT_MAYBE_REJECTED},
};
/* clang-format on */

const TargetFacts *target_facts(Target target) {
    static const TargetFacts *const facts[TARGET_COUNT] = {
        [TARGET_OPENAI] = &openai,   [TARGET_ANTHROPIC] = &anthropic,
        [TARGET_GEMINI] = &gemini,   [TARGET_GEMINI_OPENAPI] = &gemini_openapi,
        [TARGET_BEDROCK] = &bedrock,
    };
    return facts[target];
}

Support target_support(Target target, Keyword keyword) {
    const TargetFacts *facts = target_facts(target);
    if (facts->keywords[keyword] != SUPPORT_UNLISTED) {
        return facts->keywords[keyword];
    }
    bool constrains = keyword_table[keyword].group & GROUPS_THAT_CONSTRAIN;
    return constrains ? facts->other_constraints : facts->other_keywords;
}

Support target_trait(Target target, Trait trait) {
    Support support = target_facts(target)->traits[trait];
    return support == SUPPORT_UNLISTED ? SUPPORT_FULL : support;
}

bool target_knows_format(Target target, Text format) {
    const char *const *known = target_facts(target)->formats;
    while (*known && !text_is(format, *known)) {
        known++;
    }
    return *known != NULL;
}

bool target_from_name(Text name, Target *target) {
    for (Target each = TARGET_NONE + 1; each < TARGET_COUNT; each++) {
        if (text_is(name, target_name(each))) {
            *target = each;
            return true;
        }
    }
    return false;
}

const char *target_name(Target target) {
    return target == TARGET_NONE ? NULL : target_facts(target)->name;
}

static bool opens_lookaround(Text rest) {
    return text_starts_with(rest, TEXT("(?=")) || text_starts_with(rest, TEXT("(?!")) ||
           text_starts_with(rest, TEXT("(?<=")) || text_starts_with(rest, TEXT("(?<!"));
}

static uint32_t escape_traits(char letter) {
    if (letter == 'b' || letter == 'B') {
        return 1U << TRAIT_WORD_BOUNDARY;
    }
    return letter == 'k' || (letter >= '1' && letter <= '9') ? 1U << TRAIT_BACKREFERENCE : 0;
}

uint32_t pattern_traits(Text pattern) {
    _Static_assert(TRAIT_COUNT <= 32, "each trait needs a bit");
    uint32_t traits = 0;
    bool is_in_class = false;
    for (size_t index = 0; index < pattern.length; index++) {
        char byte = pattern.bytes[index];
        if (byte == '\\' && index + 1 < pattern.length) {
            index++;
            traits |= is_in_class ? 0 : escape_traits(pattern.bytes[index]);
        } else if (byte == '[' || byte == ']') {
            is_in_class = byte == '[';
        } else if (!is_in_class && opens_lookaround(text_from(pattern, index))) {
            traits |= 1U << TRAIT_LOOKAROUND;
        }
    }
    return traits;
}
