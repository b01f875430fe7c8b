/* Holds a value to the policy's permissions: as the arguments of its call, or as text, together
 * with the calls that the text holds. */
#include "gate/pipeline.h"

#include "reply/call_search.h"

static bool is_known_tool(const Contract *contract, const HeldCall *call) {
    return contract_find_tool(contract, call->tool) ||
           permissions_restrict(&contract->policy.permissions, call->tool, call->is_name_alone);
}

/* The schema declares these members, so they may well be data. But whoever reads the value may run
 * what names a tool that the contract or the policy knows. Returns the strictest ruling. */
static Permission judge_held_calls(Checker *checker, const JsonValue *value, Evaluator *evaluator) {
    const Contract *contract = checker->contract;
    Permission strictest = PERMISSION_ALLOW;
    CallSearch search = call_search_begin(value);
    for (HeldCall call; strictest != PERMISSION_DENY && call_search_next(&search, &call);) {
        if (call.tool.bytes && is_known_tool(contract, &call)) {
            ToolUse use = {call.tool, call.arguments, call.place, evaluator, NO_TEXT};
            Permission ruling =
                permissions_check(&contract->policy.permissions, &use, &checker->findings);
            strictest = ruling < strictest ? ruling : strictest;
        }
    }
    return strictest;
}

/* Permissions judge what is to be run. A record can't escape them by being a result as well. */
static bool is_only_result(const Checker *checker) {
    const JsonValue *element = checker->run.element;
    return checker->run.is_tool_result &&
           !value_resembles_call(element ? element : checker->parses[LEVEL_RECORD].document.root);
}

/* A schema may describe a whole call, name and all. Its caller will run it even so. */
bool judge_permission(Checker *checker, const JsonValue *value, Evaluator *evaluator) {
    if (is_only_result(checker)) {
        return false;
    }
    ToolUse use = {checker->result.tool, value, value, evaluator, checker->full_name};
    Answer whole;
    if (!use.tool.bytes && envelope_read_bare_call(value, &whole)) {
        use.tool = whole.tool;
        use.arguments = whole.value;
    }
    Permission ruling =
        permissions_check(&checker->contract->policy.permissions, &use, &checker->findings);
    if (!use.tool.bytes && ruling == PERMISSION_ALLOW) {
        ruling = judge_held_calls(checker, value, evaluator);
    }
    return ruling == PERMISSION_ASK;
}
