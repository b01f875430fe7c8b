/* The portable scan, a byte at a time, and the choice between it and vector code. */
#include "json/scan.h"

#include "base/vector.h"
#include "text/utf8.h"

bool json_scan_scalar(Text source, ScanOutput output) {
    if (source.length > 0) {
        memcpy(output.copy, source.bytes, source.length);
    }
    memset(output.copy + source.length, 0, JSON_PADDING);
    output.reaches[source.length] = 0;
    unsigned reach = 0;
    unsigned all_bits = 0;
    for (size_t offset = source.length; offset-- > 0;) {
        uint8_t byte = (uint8_t)source.bytes[offset];
        bool is_plain = (byte >= ' ') & (byte != '"') & (byte != '\\');
        /* A long stretch is counted in several hops. */
        reach = (reach % SCAN_MOST_CARRIED + 1) * is_plain;
        output.reaches[offset] = (uint8_t)reach;
        all_bits |= byte;
    }
    return all_bits < 0x80 || utf8_valid_length(source) == source.length;
}

bool json_scan(CpuFeatures cpu, Text source, ScanOutput output) {
#if defined(__x86_64__)
    if ((cpu & CPU_WIDE_VECTOR) && source.length > 0) {
        return json_scan_avx512(source, output);
    }
    if ((cpu & CPU_VECTOR) && source.length >= SCAN_VECTOR_BYTES) {
        return json_scan_avx2(source, output);
    }
#elif defined(HAS_VECTOR_LOOK_UP)
    if ((cpu & CPU_VECTOR) && source.length >= SCAN_VECTOR_BYTES) {
        return json_scan_128(source, output);
    }
#else
    (void)cpu;
#endif
    return json_scan_scalar(source, output);
}
