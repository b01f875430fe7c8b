/* Keeps findings with their places, puts them in order, and writes them as JSON. */
#include "base/sort.h"
#include "lint/linter.h"
#include "schema/document.h"
#include "json/pointer.h"
#include "json/writer.h"

bool linter_is_first(Linter *linter, Table *table, const void *address, const char *word) {
    void **slot = table_slot(table, &linter->solver.arena, address, text_from_string(word));
    if (!slot || *slot) {
        linter->is_out_of_memory |= !slot;
        return false;
    }
    *slot = linter;
    return true;
}

static Position position_of(Linter *linter, const SchemaDocument *document, const JsonValue *at) {
    KnownPlace *known = &linter->known;
    size_t offset = json_offset(&document->json, at);
    if (known->document != document || known->offset > offset) {
        *known = (KnownPlace){document, 0, FIRST_POSITION};
    }
    known->position =
        position_after(known->position, text_slice(document->text, known->offset, offset));
    known->offset = offset;
    return known->position;
}

static Text keep_scratch(Linter *linter) {
    Text text = arena_copy_text(&linter->lint->arena, buffer_text(&linter->scratch));
    linter->is_out_of_memory |= linter->scratch.failed;
    buffer_clear(&linter->scratch);
    return text;
}

/* A schema that is given as a string has the line of that string, and pointers that go on into it.
 */
static void place_finding(Linter *linter, LintFinding *finding, const JsonValue *at) {
    const SchemaDocument *given = linter->contract->schema.documents;
    if (!schema_document_holding(&linter->contract->schema, at)) {
        at = linter->root->source;
    }
    const SchemaDocument *document = schema_document_holding(&linter->contract->schema, at);
    bool is_held = linter->holder && document == linter->root->resource->document;
    if (is_held) {
        pointer_append_path(&linter->scratch, given->json.root, linter->holder);
    }
    pointer_append_path(&linter->scratch, document->json.root, at);
    finding->note.pointer = keep_scratch(linter);
    document = is_held ? given : document;
    finding->note.position = position_of(linter, document, is_held ? linter->holder : at);
    finding->note.uri = arena_copy_text(&linter->lint->arena, document->uri);
    finding->is_referenced = document != given;
}

/* Counts a finding. NULL if it is not kept. */
static LintFinding *new_finding(Linter *linter, LintRule rule) {
    Lint *lint = linter->lint;
    size_t *count = rule.is_error ? &lint->error_count : &lint->warning_count;
    if (++*count > MOST_LINT_FINDINGS) {
        return NULL;
    }
    LintFinding *finding = ARENA_NEW(&lint->arena, LintFinding);
    LintFinding **slot = finding ? BUFFER_PUSH(&linter->findings, LintFinding *) : NULL;
    if (!slot) {
        return NULL;
    }
    *finding = (LintFinding){.is_error = rule.is_error, .code = rule.code, .mend = rule.mend};
    *slot = finding;
    return finding;
}

void linter_add(Linter *linter, LintRule rule, const JsonValue *at, const char *format, ...) {
    LintFinding *finding = linter_is_first(linter, &linter->reported, at, rule.code)
                               ? new_finding(linter, rule)
                               : NULL;
    if (finding) {
        va_list arguments;
        va_start(arguments, format);
        buffer_format_list(&linter->scratch, format, arguments);
        va_end(arguments);
        finding->note.message = keep_scratch(linter);
        place_finding(linter, finding, at);
    }
}

void linter_add_warning_of_compiler(Linter *linter, const SchemaNote *note) {
    Arena *arena = &linter->lint->arena;
    LintFinding *finding = new_finding(linter, (LintRule){.code = "likely_slip"});
    if (finding) {
        finding->note = (SchemaNote){.uri = arena_copy_text(arena, note->uri),
                                     .position = note->position,
                                     .pointer = arena_copy_text(arena, note->pointer),
                                     .message = arena_copy_text(arena, note->message)};
        finding->is_referenced = !text_equal(note->uri, linter->contract->schema.documents->uri);
    }
}

static int by_place(const void *left_item, const void *right_item, void *context) {
    const LintFinding *left = left_item;
    const LintFinding *right = right_item;
    (void)context;
    if (left->is_referenced != right->is_referenced) {
        return left->is_referenced ? 1 : -1;
    }
    int order = text_compare(left->note.uri, right->note.uri);
    Position one = left->note.position;
    Position other = right->note.position;
    if (order == 0 && one.line != other.line) {
        return one.line < other.line ? -1 : 1;
    }
    return order != 0 ? order : (one.column > other.column) - (one.column < other.column);
}

void linter_sort_findings(Linter *linter) {
    Lint *lint = linter->lint;
    size_t count = BUFFER_COUNT(&linter->findings, LintFinding *);
    if (count == 0) {
        return;
    }
    const void **order = ARENA_ARRAY(&lint->arena, const void *, 2 * count);
    lint->findings = ARENA_ARRAY(&lint->arena, LintFinding *, count);
    if (lint->arena.failed) {
        return;
    }
    for (size_t index = 0; index < count; index++) {
        order[index] = BUFFER_ITEMS(&linter->findings, LintFinding *)[index];
    }
    sort_pointers(order, order + count, count, by_place, NULL);
    for (; lint->count < count; lint->count++) {
        lint->findings[lint->count] = (LintFinding *)order[lint->count];
    }
}

static void write_finding(Buffer *out, const LintFinding *finding) {
    json_write_comma(out);
    buffer_append_byte(out, '{');
    json_write_text_member(out, "severity", finding->is_error ? TEXT("error") : TEXT("warning"));
    json_write_text_member(out, "code", text_from_string(finding->code));
    if (finding->file.bytes) {
        json_write_text_member(out, "file", finding->file);
    }
    if (finding->is_referenced) {
        json_write_text_member(out, "uri", finding->note.uri);
    }
    json_write_text_member(out, "keyword_location", finding->note.pointer);
    json_write_count_member(out, "line", finding->note.position.line);
    json_write_count_member(out, "column", finding->note.position.column);
    json_write_text_member(out, "message", finding->note.message);
    json_write_text_member(out, "mend", text_from_string(finding->mend));
    buffer_append_byte(out, '}');
}

void lint_write_json(Buffer *out, const Lint *lint) {
    buffer_format(out, "{\"ok\":%s", lint->error_count == 0 ? "true" : "false");
    if (lint->source.bytes) {
        json_write_text_member(out, "source", lint->source);
    }
    json_write_text_member(out, "target", text_from_string(target_name(lint->target)));
    json_write_count_member(out, "errors", lint->error_count);
    json_write_count_member(out, "warnings", lint->warning_count);
    json_write_count_member(out, "omitted", lint->error_count + lint->warning_count - lint->count);
    buffer_append_string(out, ",\"findings\":[");
    for (size_t index = 0; index < lint->count; index++) {
        write_finding(out, lint->findings[index]);
    }
    buffer_append_string(out, "]}");
}
