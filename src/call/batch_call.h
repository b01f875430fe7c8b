/* The call "batch". A service has its text in the request, and WebAssembly gets it in pieces. Each
 * piece is answered with {"results":[...]}, those since the last piece, and on request "summary".
 */
#ifndef ASSAY_CALL_BATCH_CALL_H
#define ASSAY_CALL_BATCH_CALL_H

#include "batch/at_hint.h"
#include "batch/batch.h"
#include "call/call.h"

typedef enum {
    BATCH_CALL_MORE,
    BATCH_CALL_MORE_WITH_SUMMARY,
    BATCH_CALL_LAST,
} BatchCallPiece;

/* It borrows the call's contract and signer, but nothing of the request. It must not move. */
typedef struct {
    Batch batch;
    Arena texts;
    CompareOptions compare;
    InputFormat format;
    bool is_of_rows; /* The caller has made the input from a table. */
    ReportOptions options;
    bool lists_passes;
    bool lists_failures;
    bool lists_excerpts; /* The last piece is then also answered with any "suggested_at". */
    AtHint hint;
    Buffer excerpt;
    Buffer *out;
} BatchCall;

/* Fails only for memory. Either way batch_call_free must follow. */
Status batch_call_open(BatchCall *batch, Call *call);
void batch_call_free(BatchCall *batch);

/* As batch_call_open, but to compare files. It lists no results, and the last piece is answered
 * with the comparison's summary. */
Status batch_call_open_comparison(BatchCall *batch, Call *call);

/* Goes before each file of a comparison. A failure shows at the next piece. */
void batch_call_begin_file(BatchCall *batch, Text name, bool is_run);

/* Leaves the answer, or a refusal, in the call's exchange. */
Status batch_call_feed(BatchCall *batch, Call *call, Text bytes, BatchCallPiece piece);

#endif
