/* Words a result for the model that gave the reply: what to mend, and what to send. */
#include "report/feedback.h"

#include "report/terminal.h"
#include "text/utf8.h"

enum {
    MOST_PROBLEMS = 10,
    LONGEST_LOCATION = 120
};

/* A host may choose any code, so its findings never stand for one of ours. */
static bool has_code(const Finding *finding, const char *code) {
    return finding->layer != LAYER_CUSTOM && strcmp(finding->code, code) == 0;
}

/* The first finding with this code that bears on the verdict, or NULL. */
static const Finding *find_code(const Result *result, const char *code) {
    for (size_t index = 0; index < result->finding_count; index++) {
        const Finding *finding = &result->findings[index];
        if (finding->severity > SEVERITY_LOW && has_code(finding, code)) {
            return finding;
        }
    }
    return NULL;
}

static bool has_layer(const Result *result, Layer layer) {
    for (size_t index = 0; index < result->finding_count; index++) {
        const Finding *finding = &result->findings[index];
        if (finding->layer == layer && finding->severity > SEVERITY_LOW) {
            return true;
        }
    }
    return false;
}

static bool says(const Finding *finding, const char *words) {
    return finding && text_find(finding->message, text_from_string(words)) != TEXT_NOT_FOUND;
}

/* The whole feedback where a list of faults would mislead, or else NULL. To ask for a correction of
 * a call that the policy stops would be to ask for a way around the policy. */
static const char *whole_answer(const Result *result) {
    const Finding *denial = find_code(result, "denied");
    if (denial && text_starts_with(denial->message, TEXT("this names no tool"))) {
        return "Your reply was not accepted, because only tool calls are accepted here.";
    }
    if (denial) {
        return "This call is not permitted, and was not run. Do not send it again, and do not look "
               "for a way around that. Say that it was denied.";
    }
    if (result->needs_approval) {
        return "This call needs a person's approval, and has not been run. Do not send it again, "
               "and do not change it to avoid that. Say that it needs approval.";
    }
    const Finding *no_json = find_code(result, reply_status_name(REPLY_NO_JSON));
    if (says(no_json, "tool call") && !says(no_json, "no tool call")) {
        return "Your tool call could not be read, and was not run. Send it through the tool "
               "interface, or as one JSON object: {\"name\": ..., \"arguments\": {...}}.";
    }
    if (find_code(result, "schema_as_reply")) {
        return "You sent the schema itself. Send your answer, as one JSON value that fits it.";
    }
    return NULL;
}

/* For a value that was read. None of these may lead a model to make something up. */
static const char *opening_for_value(const Result *result) {
    if (find_code(result, "wrapped_answer")) {
        return "Your answer is wrapped in another object. Send the inner value alone:";
    }
    if (find_code(result, "undeclared_members")) {
        return "Your JSON uses none of the schema's member names. Send the same answer under the "
               "names that the schema gives, and invent nothing:";
    }
    if (has_layer(result, LAYER_RULES)) {
        return "Your JSON fits the schema, but its values don't agree. Check them against the "
               "source, and send the whole JSON value again. Do not invent or change a value "
               "just to make them agree:";
    }
    if (result->validity == VALIDITY_VALID && result->content > CONTENT_PRESENT) {
        return "Your JSON fits the schema, but parts of it say nothing. Fill a part only with what "
               "you know, and keep it empty if that is true. Do not invent anything. Send the "
               "whole JSON value again:";
    }
    return "Your JSON was not accepted. Correct these problems, and send the whole JSON value "
           "again:";
}

/* Schema libraries spell a format out as a pattern too, and the format is the plainer to read. */
static bool repeats_a_format(const Result *result, const Finding *pattern) {
    if (!has_code(pattern, "pattern")) {
        return false;
    }
    /* Findings are in the order of the text, so those about one value stand together. */
    const Finding *other = pattern;
    while (other > result->findings && other[-1].offset == pattern->offset) {
        other--;
    }
    const Finding *end = result->findings + result->finding_count;
    for (; other < end && other->offset == pattern->offset; other++) {
        if (has_code(other, "format")) {
            return true;
        }
    }
    return false;
}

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
    if (result->finding_count > 0 && has_code(&result->findings[0], "runaway")) {
        return "Your reply was stopped, because it kept repeating itself. Send the whole JSON "
               "value again, and say each thing once.";
    }
    return result->reply == REPLY_OK ? opening_for_value(result) : by_reply[result->reply];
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

/* The most severe come first. */
static void write_problems(Buffer *out, const Result *result) {
    bool is_wrapped = find_code(result, "wrapped_answer");
    size_t problems = 0;
    for (Severity severity = SEVERITY_HIGH; severity > SEVERITY_OFF; severity--) {
        /* Low findings are told only where nothing else explains the verdict. */
        bool is_told = severity > SEVERITY_LOW || problems == 0;
        for (size_t index = 0; is_told && index < result->finding_count; index++) {
            const Finding *finding = &result->findings[index];
            /* What a wrapper lacks stands within it, and is not to be made up. */
            bool follows = is_wrapped && finding->layer == LAYER_FORM;
            if (finding->severity == severity && !follows && !repeats_a_format(result, finding) &&
                problems++ < MOST_PROBLEMS) {
                write_problem(out, result, finding);
            }
        }
    }
    if (problems > MOST_PROBLEMS) {
        buffer_format(out, "\n- and %zu more", problems - MOST_PROBLEMS + result->findings_omitted);
    }
}

void report_feedback(Buffer *out, const Result *result) {
    if (result->verdict == VERDICT_PASS) {
        return;
    }
    if (result->job == JOB_SCAN) {
        /* To quote what was found would be to give the model the very orders. */
        buffer_append_string(
            out,
            result->reply == REPLY_OK
                ? "The text was not accepted, because it holds what looks like prompt injection."
                : "The text was not accepted, because it could not be searched.");
        return;
    }
    if (find_code(result, "no_context")) {
        buffer_append_string(out,
                             "Your reply could not be checked, because its source text was not "
                             "at hand. Changing the reply will not mend that.");
        return;
    }
    const char *whole = whole_answer(result);
    buffer_append_string(out, whole ? whole : opening(result));
    if (whole || (result->reply != REPLY_OK && result->reply != REPLY_SYNTAX)) {
        return;
    }
    write_problems(out, result);
    if (find_code(result, "ungrounded")) {
        buffer_append_string(out,
                             "\nTake each value from the source text, as it stands there. If the "
                             "source does not state one, do not guess: leave it out, or give "
                             "null or an empty value, as the schema allows.");
    }
}
