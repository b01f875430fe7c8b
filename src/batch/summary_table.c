/* The frequent-items method of Misra and Gries: when a new kind finds the table full, it and every
 * row lose one count. A kind that makes up more than one in FINDING_TABLE_ROWS of all findings
 * survives, however late it comes, and each thinning is paid for by the counts that it takes. */
#include "batch/summary_table.h"

#include "text/utf8.h"
#include "json/pointer.h"

#define ELLIPSIS TEXT("\xE2\x80\xA6")

static bool is_all_digits(Text token) {
    for (size_t index = 0; index < token.length; index++) {
        if (!ascii_is_digit(token.bytes[index])) {
            return false;
        }
    }
    return token.length > 0;
}

/* Only the value tells an index from a name such as "2024". It is followed no further than that
 * takes, since a step costs as much as the siblings that it passes. */
static void append_general_path(Buffer *out, Text path, const JsonValue *value) {
    Text rest = path;
    size_t followed = 0;
    for (Text token; pointer_next_token(&rest, &token);) {
        bool is_index = is_all_digits(token);
        if (is_index && value) {
            size_t parent_end = path.length - rest.length - token.length - 1;
            value = pointer_follow(value, text_slice(path, followed, parent_end));
            followed = parent_end;
            is_index = !json_is(value, JSON_OBJECT);
        }
        buffer_append_byte(out, '/');
        buffer_append(out, is_index ? TEXT("*") : token);
    }
}

size_t summary_shorten(Buffer *texts, size_t start, size_t most) {
    if (texts->length - start > most) {
        texts->length = start + most - ELLIPSIS.length;
        while (texts->length > start && utf8_is_continuation(texts->bytes[texts->length])) {
            texts->length--;
        }
        buffer_append(texts, ELLIPSIS);
    }
    return texts->length - start;
}

size_t summary_append_path(Buffer *texts, Text path, const JsonValue *value) {
    size_t start = texts->length;
    append_general_path(texts, path, value);
    return summary_shorten(texts, start, COMMON_PATH_BYTES);
}

FindingTable finding_table_make(const Allocator *allocator) {
    return (FindingTable){.rows = buffer_make(allocator)};
}

void finding_table_free(FindingTable *table) {
    buffer_free(&table->rows);
}

static CommonFinding *rows_of(const FindingTable *table) {
    return BUFFER_ITEMS(&table->rows, CommonFinding);
}

static size_t row_count(const FindingTable *table) {
    return BUFFER_COUNT(&table->rows, CommonFinding);
}

static void link_row(FindingTable *table, size_t index) {
    CommonFinding *row = &rows_of(table)[index];
    uint16_t *bucket = &table->buckets[row->hash % FINDING_TABLE_ROWS];
    row->next = *bucket;
    *bucket = (uint16_t)(index + 1);
}

static CommonFinding *find_row(const FindingTable *table, const Finding *finding, uint64_t hash) {
    uint16_t link = table->buckets[hash % FINDING_TABLE_ROWS];
    while (link > 0) {
        CommonFinding *row = &rows_of(table)[link - 1];
        if (row->hash == hash && row->layer == finding->layer &&
            row->severity == finding->severity && strcmp(row->code, finding->code) == 0 &&
            text_equal(common_finding_path(row), finding->instance_location)) {
            return row;
        }
        link = row->next;
    }
    return NULL;
}

const CommonFinding *finding_table_same_kind(const FindingTable *table, const CommonFinding *kind) {
    Finding finding = {.layer = kind->layer,
                       .severity = kind->severity,
                       .code = kind->code,
                       .instance_location = common_finding_path(kind)};
    return find_row(table, &finding, kind->hash);
}

static void thin_out(FindingTable *table) {
    CommonFinding *rows = rows_of(table);
    size_t kept = 0;
    memset(table->buckets, 0, sizeof table->buckets);
    for (size_t index = 0; index < row_count(table); index++) {
        if (--rows[index].weight > 0) {
            if (kept < index) {
                rows[kept] = rows[index];
            }
            link_row(table, kept++);
        }
    }
    table->rows.length = kept * sizeof *rows;
    table->thinnings++;
}

static CommonFinding *add_row(FindingTable *table, const Finding *finding, uint64_t hash) {
    CommonFinding *row = BUFFER_PUSH(&table->rows, CommonFinding);
    if (row) {
        *row = (CommonFinding){.code = finding->code,
                               .layer = finding->layer,
                               .severity = finding->severity,
                               .hash = hash,
                               .path_length = (uint16_t)finding->instance_location.length,
                               .example_length = (uint16_t)finding->message.length};
        memcpy(row->path, finding->instance_location.bytes, row->path_length);
        memcpy(row->example, finding->message.bytes, row->example_length);
        link_row(table, row_count(table) - 1);
    }
    return row;
}

bool finding_table_count(FindingTable *table, const Finding *finding, uint64_t result) {
    uint64_t hash =
        hash_mix(text_hash(finding->instance_location), text_hash(text_from_string(finding->code)));
    CommonFinding *row = find_row(table, finding, hash);
    if (!row && row_count(table) == FINDING_TABLE_ROWS) {
        thin_out(table);
        return true;
    }
    row = row ? row : add_row(table, finding, hash);
    if (!row) {
        return false;
    }
    if (row->count == 0 || row->last_result != result) {
        row->results++;
        row->last_result = result;
    }
    row->count++;
    row->weight++;
    return true;
}

size_t finding_table_commonest(const FindingTable *table, Severity least,
                               const CommonFinding **commonest, size_t most) {
    size_t count = 0;
    for (size_t index = 0; index < row_count(table); index++) {
        const CommonFinding *row = &rows_of(table)[index];
        size_t place = count;
        while (place > 0 && commonest[place - 1]->count < row->count) {
            place--;
        }
        if (row->severity >= least && place < most) {
            count += count < most;
            for (size_t moved = count - 1; moved > place; moved--) {
                commonest[moved] = commonest[moved - 1];
            }
            commonest[place] = row;
        }
    }
    return count;
}
