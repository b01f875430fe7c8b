/* The signatures of the files that people give by mistake, and of those that a host can decode. */
#include "batch/signature.h"

#include "base/compiler.h"

#define GZIP_SIGNATURE TEXT("\x1F\x8B")
#define UTF16_PROBLEM "the file is UTF-16; save it as UTF-8"
#define UTF32_PROBLEM "the file is UTF-32; save it as UTF-8"
#define UNPACK_FIRST "; unpack it first, or use gzip"
#define EXPORT_FIRST "; export it as JSON Lines"
#define OR_CHECK_ARROW ", or give its column to check_arrow in Python"
#define SAVE_AS_TEXT "; save it as plain text"

static const struct {
    size_t offset;
    Text signature;
    const char *problem;
} unreadable_formats[] = {
    {0, TEXT_INIT("\xFF\xFE\0\0"), UTF32_PROBLEM},
    {0, TEXT_INIT("\0\0\xFE\xFF"), UTF32_PROBLEM},
    {0, TEXT_INIT("\x84\x31\x95\x33"), "the file is GB 18030; save it as UTF-8"},
    {0, TEXT_INIT("+/v8"), "the file is UTF-7; save it as UTF-8"},
    {0, TEXT_INIT("PK\3\4"), "the file is a zip archive or an Office document" UNPACK_FIRST},
    {0, TEXT_INIT("PK\5\6"), "the file is an empty zip archive"},
    {0, TEXT_INIT("\x28\xB5\x2F\xFD"), "the file is compressed with zstd" UNPACK_FIRST},
    {4, TEXT_INIT("1AY&SY"), "the file is compressed with bzip2" UNPACK_FIRST},
    {0, TEXT_INIT("\xFD\x37zXZ\0"), "the file is compressed with xz" UNPACK_FIRST},
    {0, TEXT_INIT("\x04\x22\x4D\x18"), "the file is compressed with LZ4" UNPACK_FIRST},
    {0, TEXT_INIT("7z\xBC\xAF"), "the file is a 7-Zip archive" UNPACK_FIRST},
    {257, TEXT_INIT("ustar\0"), "the file is a tar archive; unpack it first"},
    {257, TEXT_INIT("ustar  \0"), "the file is a tar archive; unpack it first"},
    {0, TEXT_INIT("PAR1\x15"), "the file is Parquet" EXPORT_FIRST OR_CHECK_ARROW},
    {0, TEXT_INIT("ARROW1\0"), "the file is Arrow" EXPORT_FIRST OR_CHECK_ARROW},
    {0, TEXT_INIT("Obj\1"), "the file is Avro" EXPORT_FIRST},
    {0, TEXT_INIT("SQLite format 3\0"), "the file is an SQLite database" EXPORT_FIRST},
    {0, TEXT_INIT("\xD0\xCF\x11\xE0"), "the file is an Office document" SAVE_AS_TEXT},
    {0, TEXT_INIT("{\\rtf"), "the file is rich text (RTF)" SAVE_AS_TEXT},
    {0, TEXT_INIT("%PDF-"), "the file is PDF" SAVE_AS_TEXT},
};

/* Which of the first four bytes are zero, the first as the highest bit. With no byte-order mark,
 * that shows the encoding of text that opens in ASCII (RFC 4627, section 3). */
typedef enum {
    ZEROS_UTF16_LITTLE = 0x5,
    ZEROS_UTF16_BIG = 0xA,
    ZEROS_UTF32_LITTLE = 0x7,
    ZEROS_UTF32_BIG = 0xE,
} ZeroPattern;

static unsigned zero_pattern(Text head) {
    unsigned pattern = 0;
    for (size_t index = 0; index < 4 && head.length >= 4; index++) {
        pattern = pattern << 1 | (head.bytes[index] == '\0');
    }
    return pattern;
}

static const char *name_unreadable_format(Text head) {
    for (size_t index = 0; index < COUNT_OF(unreadable_formats); index++) {
        size_t offset = unreadable_formats[index].offset;
        if (head.length > offset &&
            text_starts_with(text_from(head, offset), unreadable_formats[index].signature)) {
            return unreadable_formats[index].problem;
        }
    }
    unsigned zeros = zero_pattern(head);
    return zeros == ZEROS_UTF32_LITTLE || zeros == ZEROS_UTF32_BIG ? UTF32_PROBLEM : NULL;
}

/* A short first line on a pipe must not wait for more, and no signature spans a line break. */
bool signature_is_settled(Text head) {
    bool has_line = text_find_byte(head, '\n') != TEXT_NOT_FOUND;
    bool may_be_wide = head.length < 2 || text_find_byte(head, '\0') != TEXT_NOT_FOUND ||
                       (uint8_t)head.bytes[0] >= 0xFE;
    return head.length >= SIGNATURE_HEAD_BYTES || text_starts_with(head, GZIP_SIGNATURE) ||
           (has_line && (head.length >= 4 || !may_be_wide));
}

/* What follows the first line may not have come yet, so it must not count where it has. */
static Text settling_part(Text head) {
    size_t line_end = text_find_byte(head, '\n');
    size_t length = line_end < 4 ? 4 : line_end;
    return length < head.length ? text_slice(head, 0, length) : head;
}

Signature signature_of(Text head) {
    head = settling_part(head);
    if (text_starts_with(head, GZIP_SIGNATURE)) {
        return (Signature){ENCODING_GZIP, "the file is compressed with gzip; unpack it first"};
    }
    const char *problem = name_unreadable_format(head);
    if (problem) {
        return (Signature){ENCODING_UNREADABLE, problem};
    }
    unsigned zeros = zero_pattern(head);
    if (text_starts_with(head, TEXT("\xFE\xFF")) || zeros == ZEROS_UTF16_BIG) {
        return (Signature){ENCODING_UTF16_BIG, UTF16_PROBLEM};
    }
    if (text_starts_with(head, TEXT("\xFF\xFE")) || zeros == ZEROS_UTF16_LITTLE) {
        return (Signature){ENCODING_UTF16_LITTLE, UTF16_PROBLEM};
    }
    return (Signature){ENCODING_UTF8, NULL};
}
