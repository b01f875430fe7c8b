/* Tells from a request whose it is, and which of its schemas it wants enforced. */
#include "lint/linter.h"
#include "reply/envelope_marks.h"

/* Many providers copy these two shapes of request, each with rules of its own. So the model must
 * be the original's, or not be named. */
static Target target_of_chat(const JsonValue *request, const Definition *definition) {
    Text model = path_text(request, "model");
    bool is_anthropic = definition->name ? path_find(definition->place, "inputSchema") != NULL
                                         : path_find(request, "outputConfig|outputFormat") != NULL;
    if (is_anthropic) {
        return model.length == 0 || text_starts_with(model, TEXT("claude")) ? TARGET_ANTHROPIC
                                                                            : TARGET_NONE;
    }
    bool is_openai = path_says(request, "model", "gpt-*|chatgpt-*|o1*|o3*|o4*|ft:*") &&
                     !text_starts_with(model, TEXT("gpt-oss"));
    return is_openai || model.length == 0 ? TARGET_OPENAI : TARGET_NONE;
}

Target request_target(const JsonValue *document, const Definition *definition) {
    const JsonValue *within = path_find_typed(document, "body|params|request", JSON_OBJECT);
    const JsonValue *request = within ? within : document;
    if (path_find(request, "contents|generationConfig|tools/*/functionDeclarations")) {
        return definition->dialect == DIALECT_GOOGLE ? TARGET_GEMINI_OPENAPI : TARGET_GEMINI;
    }
    if (path_find(request, "toolConfig/tools|outputConfig/textFormat")) {
        return TARGET_BEDROCK;
    }
    return path_find(request, "messages|input|model") ? target_of_chat(request, definition)
                                                      : TARGET_NONE;
}

/* Gemini has no switch for a schema, and only OpenAI has one for a response's. */
bool definition_is_strict(const Definition *definition, Target target) {
    if (target == TARGET_GEMINI || target == TARGET_GEMINI_OPENAPI ||
        (!definition->name && target != TARGET_OPENAI)) {
        return true;
    }
    return path_find_typed(definition->place, "strict|jsonSchema/strict", JSON_TRUE) != NULL;
}
