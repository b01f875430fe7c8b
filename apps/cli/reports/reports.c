/* Hands the summary to each report's writer. */
#include "cli/reports/reports.h"

#include "cli/reports/html.h"
#include "cli/reports/markdown.h"

bool reports_write(OutputFile *html, OutputFile *markdown, const Settings *settings,
                   const Buffer *summary, const RowSample *sample) {
    Text schema = settings->reading.schema_at.bytes ? TEXT("each record's schema")
                                                    : text_from_string(settings->subject);
    Buffer out = buffer_make(&system_allocator);
    bool is_written = true;
    if (html->path) {
        out.failed = summary->failed;
        html_report_write(&out, schema, buffer_text(summary), sample);
        is_written = output_file_write(html, &out);
    }
    if (markdown->path && is_written) {
        out.failed = summary->failed;
        markdown_report_write(&out, schema, buffer_text(summary));
        is_written = output_file_write(markdown, &out);
    }
    buffer_free(&out);
    return is_written;
}
