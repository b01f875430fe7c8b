/* A request to each wire contract. Any request gets JSON back. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t index = 0; assay_tool_name(index); index++) {
        assay_string response;
        int http_status;
        REQUIRE(assay_tool_run(assay_tool_name(index), (const char *)data, size, NULL, &response,
                               &http_status) == ASSAY_OK);
        require_json(response.bytes, response.length);
        assay_string_free(&response);
    }
    return 0;
}
