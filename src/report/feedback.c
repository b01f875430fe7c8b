/* Words a result for the model that gave the reply: what to mend, and what to send. */
#include "report/feedback.h"

#include "report/terminal.h"
#include "text/utf8.h"

enum {
    MOST_PROBLEMS = 10,
    LONGEST_LOCATION = 120
};

static const char *opening(const Result *result) {
    static const char *const by_reply[] = {
        [REPLY_TRUNCATED] = ("Your reply was cut off before its JSON was complete. Send the whole "
                             "JSON value again, shorter if need be."),
        [REPLY_REFUSED] =
            "Your reply was a refusal and held no JSON. If you can answer, send one JSON value.",
        [REPLY_PROVIDER_ERROR] =
            "The request failed before there was a reply. Send one JSON value.",
        [REPLY_NO_JSON] = "Your reply held no JSON. Send one JSON value and nothing else.",
        [REPLY_AMBIGUOUS] =
            "Your reply held more than one JSON value. Send exactly one, and nothing else.",
        [REPLY_SYNTAX] =
            "Your reply is not valid JSON. Correct this, and send the whole JSON value again:",
        [REPLY_LIMIT_EXCEEDED] =
            "Your reply is too large or too deeply nested to check. Send a smaller JSON value.",
    };
    if (result->finding_count > 0 && text_is(TEXT("runaway"), result->findings[0].code)) {
        return "Your reply was stopped, because it kept repeating itself. Send the whole JSON "
               "value again, and say each thing once.";
    }
    if (result->reply != REPLY_OK) {
        return by_reply[result->reply];
    }
    if (result->validity == VALIDITY_VALID && result->content > CONTENT_PRESENT) {
        return "Your JSON fits the schema, but parts of it say nothing. Give these real content, "
               "and send the whole JSON value again:";
    }
    return "Your JSON was not accepted. Correct these problems, and send the whole JSON value "
           "again:";
}

static void write_problem(Buffer *out, const Result *result, const Finding *finding) {
    buffer_append_string(out, "\n- ");
    if (result->fault_position.line > 0) {
        buffer_format(out, "line %llu, column %llu",
                      (unsigned long long)result->fault_position.line,
                      (unsigned long long)result->fault_position.column);
    } else if (finding->instance_location.length > 0) {
        Text shown = utf8_prefix(finding->instance_location, LONGEST_LOCATION);
        terminal_append(out, shown);
        buffer_append_string(out, shown.length < finding->instance_location.length ? "\u2026" : "");
    } else {
        buffer_append_string(out, result->reply == REPLY_OK ? "top level" : "syntax");
    }
    buffer_append_string(out, ": ");
    terminal_append(out, finding->message);
}

static bool has_grounding_finding(const Result *result, const char *code) {
    for (size_t index = 0; index < result->finding_count; index++) {
        const Finding *finding = &result->findings[index];
        if (finding->layer == LAYER_GROUNDING && strcmp(finding->code, code) == 0) {
            return true;
        }
    }
    return false;
}

void report_feedback(Buffer *out, const Result *result) {
    if (result->verdict == VERDICT_PASS) {
        return;
    }
    if (has_grounding_finding(result, "no_context")) {
        buffer_append_string(out,
                             "Your reply could not be checked, because its source text was not "
                             "at hand. Changing the reply will not mend that.");
        return;
    }
    buffer_append_string(out, opening(result));
    if (result->reply != REPLY_OK && result->reply != REPLY_SYNTAX) {
        return;
    }
    size_t problems = 0;
    for (Severity severity = SEVERITY_HIGH; severity > SEVERITY_OFF; severity--) {
        /* Low findings are told only where nothing else explains the verdict. */
        bool is_told = severity > SEVERITY_LOW || problems == 0;
        for (size_t index = 0; is_told && index < result->finding_count; index++) {
            if (result->findings[index].severity == severity && problems++ < MOST_PROBLEMS) {
                write_problem(out, result, &result->findings[index]);
            }
        }
    }
    if (problems > MOST_PROBLEMS) {
        buffer_format(out, "\n- and %zu more", problems - MOST_PROBLEMS + result->findings_omitted);
    }
    if (has_grounding_finding(result, "ungrounded")) {
        buffer_append_string(out,
                             "\nTake each value from the source text, as it stands there. If the "
                             "source does not state one, do not guess: leave it out, or give "
                             "null or an empty value, as the schema allows.");
    }
}
