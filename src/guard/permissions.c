/* Matches a call against the rules. What can't be decided is denied. */
#include "guard/permissions.h"

#include "text/utf8.h"
#include "json/writer.h"

enum {
    LONGEST_NAME_SHOWN = 80
};

const char *permission_name(Permission permission) {
    static const char *const names[] = {"deny", "ask", "allow"};
    return names[permission];
}

/* Only the last `*` is ever tried again, which keeps this within the product of the lengths. */
static bool glob_matches(Text glob, Text name) {
    size_t at = 0;
    size_t after_star = TEXT_NOT_FOUND;
    size_t resumed = 0;
    for (size_t offset = 0; offset < name.length;) {
        if (at < glob.length && glob.bytes[at] == '*') {
            after_star = ++at;
            resumed = offset;
        } else if (at < glob.length && glob.bytes[at] == '?') {
            at++;
            utf8_next(name, &offset);
        } else if (at < glob.length && glob.bytes[at] == name.bytes[offset]) {
            at++;
            offset++;
        } else if (after_star != TEXT_NOT_FOUND) {
            at = after_star;
            utf8_next(name, &resumed);
            offset = resumed;
        } else {
            return false;
        }
    }
    while (at < glob.length && glob.bytes[at] == '*') {
        at++;
    }
    return at == glob.length;
}

bool permissions_restrict(const Permissions *permissions, Text tool, bool needs_own_rule) {
    for (Permission kind = PERMISSION_DENY; kind < PERMISSION_ALLOW; kind++) {
        for (size_t index = 0; index < permissions->counts[kind]; index++) {
            Text glob = permissions->rules[kind][index].tool;
            if (glob_matches(glob, tool) && !(needs_own_rule && text_is(glob, "*"))) {
                return true;
            }
        }
    }
    return false;
}

bool permissions_deny_name(const Permissions *permissions, Text tool, Text full_name) {
    for (Permission kind = PERMISSION_DENY; kind < PERMISSION_KINDS; kind++) {
        for (size_t index = 0; index < permissions->counts[kind]; index++) {
            const PermissionRule *rule = &permissions->rules[kind][index];
            bool decides = kind != PERMISSION_DENY || !rule->arguments;
            if (decides &&
                (glob_matches(rule->tool, tool) || glob_matches(rule->tool, full_name))) {
                return kind == PERMISSION_DENY;
            }
        }
    }
    return permissions->are_set;
}

static Outcome match_rule(const PermissionRule *rule, Permission permission, const ToolUse *call) {
    if (!glob_matches(rule->tool, call->tool) &&
        !(call->full_name.bytes && glob_matches(rule->tool, call->full_name))) {
        return OUTCOME_INVALID;
    }
    if (!rule->arguments) {
        return OUTCOME_VALID;
    }
    if (!call->arguments) {
        return OUTCOME_OUT_OF_STEPS;
    }
    /* `required` and `properties` hold for anything but an object, which no author means. */
    if (permission == PERMISSION_ALLOW && rule->arguments->admits == JSON_ANY &&
        !json_is(call->arguments, JSON_OBJECT)) {
        return OUTCOME_INVALID;
    }
    return evaluate(call->evaluator, rule->arguments, call->arguments);
}

typedef struct {
    Permission permission;
    const char *reason;
    const char *list; /* That holds the deciding rule, or NULL. */
    size_t index;
} Ruling;

static Ruling find_ruling(const Permissions *permissions, const ToolUse *call,
                          FindingList *findings) {
    static const char *const reasons[] = {"is denied", "needs approval", NULL};
    if (!call->tool.bytes) {
        return (Ruling){.permission = permissions->allows_text ? PERMISSION_ALLOW : PERMISSION_DENY,
                        .reason = "this names no tool, and the policy lacks allow_text"};
    }
    for (Permission kind = PERMISSION_DENY; kind < PERMISSION_KINDS; kind++) {
        for (size_t index = 0; index < permissions->counts[kind]; index++) {
            Outcome outcome = match_rule(&permissions->rules[kind][index], kind, call);
            findings->items.failed |= outcome == OUTCOME_NO_MEMORY;
            if (outcome == OUTCOME_VALID) {
                return (Ruling){kind, reasons[kind], permission_name(kind), index};
            }
            if (outcome != OUTCOME_INVALID) {
                return (Ruling){PERMISSION_DENY, "is denied, as its arguments could not be checked",
                                permission_name(kind), index};
            }
        }
    }
    return (Ruling){.permission = PERMISSION_DENY, .reason = "is denied, as no rule allows it"};
}

Permission permissions_check(const Permissions *permissions, const ToolUse *call,
                             FindingList *findings) {
    Ruling ruling = find_ruling(permissions, call, findings);
    bool is_denied = ruling.permission == PERMISSION_DENY;
    if (ruling.permission == PERMISSION_ALLOW ||
        !finding_begin(findings, LAYER_PERMISSION, is_denied ? "denied" : "needs_approval",
                       is_denied ? SEVERITY_HIGH : SEVERITY_MEDIUM, call->place)) {
        return ruling.permission;
    }
    Buffer *message = &findings->message;
    if (call->tool.bytes) {
        Text name = utf8_prefix(call->tool, LONGEST_NAME_SHOWN);
        buffer_append_string(message, "the call of ");
        json_write_string(message, name);
        buffer_append_byte(message, ' ');
        finding_add_text(findings, "tool", name);
    }
    buffer_append_string(message, ruling.reason);
    if (ruling.list) {
        buffer_format(message, " (rule /permissions/%s/%zu)", ruling.list, ruling.index);
        buffer_format(finding_add_param(findings, "rule"), "\"/permissions/%s/%zu\"", ruling.list,
                      ruling.index);
    }
    finding_end(findings);
    return ruling.permission;
}
