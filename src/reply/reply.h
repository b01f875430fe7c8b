/* Whether a reply holds one whole JSON value, and if not, why. */
#ifndef ASSAY_REPLY_REPLY_H
#define ASSAY_REPLY_REPLY_H

typedef enum {
    REPLY_OK,
    REPLY_TRUNCATED,
    REPLY_REFUSED,
    REPLY_PROVIDER_ERROR,
    REPLY_NO_JSON,
    REPLY_AMBIGUOUS,
    REPLY_SYNTAX,
    REPLY_LIMIT_EXCEEDED,
} ReplyStatus;

/* Also the code of the finding that goes with it. */
static inline const char *reply_status_name(ReplyStatus status) {
    static const char *const names[] = {"ok",      "truncated", "refused", "provider_error",
                                        "no_json", "ambiguous", "syntax",  "limit_exceeded"};
    return names[status];
}

enum {
    SHORTEST_FLOOD = 64 /* Bytes of white space at a reply's end that explain a cut. */
};

#endif
