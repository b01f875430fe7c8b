/* The yardstick: simdjson's DOM parse, in place and with one reused parser. It checks no schema. */
#include <cstdio>
#include <cstring>

#include <simdjson.h>

extern "C" {
#include "harness.h"
}

static_assert(HARNESS_PADDING >= simdjson::SIMDJSON_PADDING, "simdjson reads past a document");

#define QUOTE(tokens) #tokens
#define QUOTE_EXPANDED(macro) QUOTE(macro)

static void *make_parser(const DataSet *) {
    return new simdjson::dom::parser();
}

static size_t parse_all(const DataSet *set, void *prepared) {
    auto &parser = *static_cast<simdjson::dom::parser *>(prepared);
    size_t accepted = 0;
    for (size_t index = 0; index < set->document_count; index++) {
        Slice document = set->documents[index];
        accepted += !parser.parse(document.bytes, document.length, false).error();
    }
    return accepted;
}

int main(int argc, char **argv) {
    if (argc == 2 && std::strcmp(argv[1], "--version") == 0) {
        /* The macro is a string in some releases and bare digits in others. */
        std::printf("%s, %s kernel\n", QUOTE_EXPANDED(SIMDJSON_VERSION),
                    simdjson::get_active_implementation()->name().c_str());
        return 0;
    }
    static const Workload workloads[] = {{"bytes", make_parser, parse_all}};
    return harness_main(argc, argv, workloads, 1);
}
