/* Reads a small file as it is, such as a key, a token or a request. */
#ifndef ASSAY_HOST_FILES_FILE_HEAD_H
#define ASSAY_HOST_FILES_FILE_HEAD_H

#include "host/messages/messenger.h"

/* Appends the file's bytes, stopping once they are more than `most`. `role` names the file in an
 * error, such as "the key". */
bool file_head_read(const char *path, const char *role, size_t most, Buffer *out,
                    const Messenger *messenger);

#endif
