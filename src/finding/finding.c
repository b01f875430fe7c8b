/* Collecting findings, up to a limit, with the most severe kept. */
#include "finding/finding.h"

#include "base/sort.h"
#include "json/writer.h"

enum {
    /* In a longer list, closing each hole at once would take the square of its length. */
    SHORT_LIST = 256,
    MOST_PARAMS_BYTES = 4 * MOST_LOCATION_BYTES
};

const char *layer_name(Layer layer) {
    static const char *const names[] = {"reply",      "form",      "content", "injection",
                                        "permission", "grounding", "rules",   "custom"};
    return names[layer];
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"off", "low", "medium", "high"};
    return names[severity];
}

FindingList findings_make(const Allocator *allocator, uint32_t limit) {
    return (FindingList){
        .items = buffer_make(allocator),
        .texts = arena_make(allocator),
        .limit = limit,
        .paths = path_index_make(allocator),
        .message = buffer_make(allocator),
        .params = buffer_make(allocator),
        .instance_location = buffer_make(allocator),
        .keyword_location = buffer_make(allocator),
    };
}

void findings_free(FindingList *findings) {
    buffer_free(&findings->items);
    arena_free(&findings->texts);
    path_index_free(&findings->paths);
    buffer_free(&findings->message);
    buffer_free(&findings->params);
    buffer_free(&findings->instance_location);
    buffer_free(&findings->keyword_location);
}

void findings_clear(FindingList *findings) {
    buffer_clear(&findings->items);
    arena_reset(&findings->texts);
    path_index_clear(&findings->paths);
    findings->omitted = 0;
    findings->holes = 0;
    memset(findings->kept_by_severity, 0, sizeof findings->kept_by_severity);
    findings->worst = SEVERITY_OFF;
}

bool findings_failed(const FindingList *findings) {
    return findings->items.failed || findings->texts.failed;
}

void findings_omit(FindingList *findings, Severity severity, size_t count) {
    findings->omitted += count;
    if (count > 0 && severity > findings->worst) {
        findings->worst = severity;
    }
}

void findings_close_holes(FindingList *findings) {
    if (findings->holes == 0) {
        return;
    }
    Finding *items = findings_items(findings);
    size_t count = 0;
    for (size_t index = 0; index < findings_count(findings); index++) {
        if (items[index].severity != SEVERITY_OFF) {
            items[count++] = items[index];
        }
    }
    findings->items.length = count * sizeof *items;
    findings->holes = 0;
}

/* Drops the last of the least severe findings, if those are less severe than `severity`. */
static bool drop_less_severe(FindingList *findings, Severity severity) {
    Severity least = SEVERITY_LOW;
    while (least < severity && findings->kept_by_severity[least] == 0) {
        least++;
    }
    if (least == severity) {
        return false;
    }
    Finding *items = findings_items(findings);
    size_t after = findings->end_by_severity[least];
    after = after < findings_count(findings) ? after : findings_count(findings);
    while (items[after - 1].severity != least) {
        after--;
    }
    items[after - 1].severity = SEVERITY_OFF;
    findings->end_by_severity[least] = after - 1;
    findings->holes++;
    findings->kept_by_severity[least]--;
    return true;
}

bool finding_begin(FindingList *findings, Layer layer, const char *code, Severity severity,
                   const JsonValue *at) {
    if (severity == SEVERITY_OFF) {
        return false;
    }
    if (severity > findings->worst) {
        findings->worst = severity;
    }
    if (findings_count(findings) - findings->holes >= findings->limit) {
        findings->omitted++;
        if (!drop_less_severe(findings, severity)) {
            return false;
        }
        /* Custom findings come after the sort. */
        if (findings->limit <= SHORT_LIST || layer == LAYER_CUSTOM) {
            findings_close_holes(findings);
        }
    }
    findings->draft = (Finding){.layer = layer, .severity = severity, .code = code};
    buffer_clear(&findings->message);
    buffer_clear(&findings->params);
    buffer_clear(&findings->instance_location);
    buffer_clear(&findings->keyword_location);
    if (at) {
        findings->draft.offset = json_offset(findings->document, at);
        path_index_append(&findings->paths, &findings->instance_location, findings->root, at);
    }
    return true;
}

Buffer *finding_add_param(FindingList *findings, const char *name) {
    if (findings->params.length == 0) {
        buffer_append_byte(&findings->params, '{');
    }
    json_write_name(&findings->params, name);
    return &findings->params;
}

void finding_add_count(FindingList *findings, const char *name, size_t count) {
    if (!findings->omits_params) {
        buffer_append_unsigned(finding_add_param(findings, name), count);
    }
}

void finding_add_text(FindingList *findings, const char *name, Text text) {
    if (!findings->omits_params) {
        json_write_string(finding_add_param(findings, name), text);
    }
}

static Text keep(FindingList *findings, const Buffer *buffer) {
    findings->texts.failed |= buffer->failed;
    return cut_copy(&findings->texts, buffer_text(buffer));
}

/* JSON can't be cut, so params that are too long give way as a whole. */
static Text keep_params(FindingList *findings) {
    Buffer *params = &findings->params;
    buffer_append_byte(params, '}');
    findings->texts.failed |= params->failed;
    return params->length > MOST_PARAMS_BYTES
               ? TEXT("{\"cut\":true}")
               : arena_copy_text(&findings->texts, buffer_text(params));
}

void finding_end(FindingList *findings) {
    Finding finding = findings->draft;
    finding.message = keep(findings, &findings->message);
    finding.instance_location = keep(findings, &findings->instance_location);
    if (finding.layer == LAYER_FORM) {
        finding.keyword_location = keep(findings, &findings->keyword_location);
    }
    if (!findings->omits_params && (findings->params.length > 0 || findings->params.failed)) {
        finding.params = keep_params(findings);
    }
    Finding *slot = findings->texts.failed ? NULL : BUFFER_PUSH(&findings->items, Finding);
    if (slot) {
        *slot = finding;
        findings->kept_by_severity[finding.severity]++;
        findings->end_by_severity[finding.severity] = findings_count(findings);
    }
}

static int text_order(const void *left, const void *right, void *context) {
    const Finding *ours = left;
    const Finding *theirs = right;
    (void)context;
    return (ours->offset > theirs->offset) - (ours->offset < theirs->offset);
}

void findings_sort(FindingList *findings) {
    findings_close_holes(findings);
    size_t count = findings_count(findings);
    if (count < 2) {
        return;
    }
    Finding *unsorted = ARENA_ARRAY(&findings->texts, Finding, count);
    const void **order = ARENA_ARRAY(&findings->texts, const void *, 2 * count);
    if (!unsorted || !order) {
        return;
    }
    for (size_t index = 0; index < count; index++) {
        unsorted[index] = findings_items(findings)[index];
        order[index] = &unsorted[index];
    }
    sort_pointers(order, order + count, count, text_order, NULL);
    for (size_t index = 0; index < count; index++) {
        findings_items(findings)[index] = *(const Finding *)order[index];
        findings->end_by_severity[findings_items(findings)[index].severity] = index + 1;
    }
}
