/* Tells from the first bytes of a source how it is packed and encoded, and undoes that. */
#ifndef ASSAY_HOST_DECODING_DECODING_H
#define ASSAY_HOST_DECODING_DECODING_H

#include "host/files/source.h"

/* Each of these takes over `below`, and closes it if it returns NULL for want of memory. */

/* Gives UTF-8, with its byte-order mark if it has one, or fails naming the format. */
Source *decoding_open(Source *below);

/* `head` is what has already been read from `below`. */
Source *gzip_open(Source *below, Text head);
Source *utf16_open(Source *below, Text head, bool is_big_endian);

#endif
