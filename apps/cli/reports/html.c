/* Users' text goes only into the JSON, which can't close its element, since it holds no "<". */
#include "cli/reports/html.h"

#include "json/writer.h"

enum {
    MOST_BYTES = 4900000
};

static const char style[] = {
#include "web/report/report.css.inc"
};

/* Each module comes after those that it imports. */
static const char script[] = {
#include "web/report/roving.js.inc"

#include "web/report/elements.js.inc"

#include "web/report/runs.js.inc"

#include "web/report/charts.js.inc"

#include "web/report/marked.js.inc"

#include "web/report/rows.js.inc"

#include "web/report/batch_view.js.inc"

#include "web/report/main.js.inc"
};

static const char opening[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<title>assay report</title>\n";

static const char body[] =
    "<body class=\"assay-page\">\n"
    "<main><noscript>This report needs JavaScript. It uses no network.</noscript></main>\n";

/* The modules become one by losing their imports, each of which is a line of its own. */
static void write_script(Buffer *out) {
    for (Text rest = {script, sizeof script}; rest.length > 0;) {
        size_t end = text_find_byte(rest, '\n');
        Text line = end == TEXT_NOT_FOUND ? rest : text_slice(rest, 0, end + 1);
        if (!text_starts_with(line, TEXT("import "))) {
            buffer_append(out, line);
        }
        rest = text_from(rest, line.length);
    }
}

/* Takes the last row off, with the line break and any comma before it. */
static Text without_last_row(Text rows) {
    do {
        rows.length--;
    } while (rows.bytes[rows.length] != '\n');
    return text_slice(rows, 0, rows.length > 0 ? rows.length - 1 : 0);
}

/* Rows give way to a summary that is very large. */
static void write_rows(Buffer *out, const RowSample *sample) {
    Text rows = buffer_text(&sample->rows);
    uint64_t omitted = sample->offered - sample->kept;
    out->failed |= sample->rows.failed;
    for (;
         !out->failed && rows.length > 0 && out->length + rows.length + sizeof script > MOST_BYTES;
         omitted++) {
        rows = without_last_row(rows);
    }
    json_write_count_member(out, "rows_omitted", omitted);
    buffer_format(out, ",\"rows\":[%.*s]", TEXT_ARGUMENTS(rows));
}

static void write_data(Buffer *out, Text schema, Text summary, const RowSample *sample) {
    Buffer name = buffer_make(out->allocator);
    json_write_string(&name, schema);
    buffer_append_string(out, "{\"schema\":");
    append_json_for_script(out, buffer_text(&name));
    json_write_name(out, "summary");
    append_json_for_script(out, text_trim(summary));
    write_rows(out, sample);
    buffer_append_byte(out, '}');
    out->failed |= name.failed;
    buffer_free(&name);
}

void html_report_write(Buffer *out, Text schema, Text summary, const RowSample *sample) {
    buffer_format(out, "%s<style>\n%.*s</style>\n%s", opening, (int)sizeof style, style, body);
    buffer_append_string(out, "<script type=\"application/json\" id=\"data\">");
    write_data(out, schema, summary, sample);
    buffer_append_string(out, "</script>\n<script type=\"module\">\n");
    write_script(out);
    buffer_append_string(out, "</script>\n</html>\n");
}
