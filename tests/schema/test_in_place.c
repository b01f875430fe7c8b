/* The walk over the subschemas that apply in place. */
#include "schema/in_place.h"
#include "support/engine.h"
#include "support/support.h"

static uint32_t count_nodes(InPlaceWalk *walk) {
    uint32_t count = 0;
    while (in_place_walk_next(walk)) {
        count++;
    }
    return count;
}

TEST(a_walk_follows_what_is_asked_for_and_gives_each_node_once) {
    static const struct {
        unsigned follows;
        uint32_t count;
    } cases[] = {{FOLLOW_CONJUNCTS, 3},
                 {FOLLOW_UNIONS, 6},
                 {FOLLOW_IF, 4},
                 {FOLLOW_THEN_ELSE, 5},
                 {FOLLOW_DEPENDENTS, 4}};
    Engine engine;
    engine_open(&engine,
                TEXT("{\"$ref\":\"#/$defs/a\",\"allOf\":[{\"$ref\":\"#/$defs/a\"}],"
                     "\"anyOf\":[{},{}],\"oneOf\":[{}],\"not\":false,"
                     "\"if\":false,\"then\":{\"$ref\":\"#\"},\"else\":{},"
                     "\"dependentSchemas\":{\"x\":{}},\"dependentRequired\":{\"y\":[\"z\"]},"
                     "\"$defs\":{\"a\":{}}}"),
                DIALECT_2020_12);
    assert_int_equal(engine.status, STATUS_OK);
    InPlaceWalk walk;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        in_place_walk_begin(&walk, engine.roots[0], cases[index].follows);
        walk.most = cases[index].count;
        assert_int_equal(count_nodes(&walk), cases[index].count);
        assert_false(walk.is_cut_short);

        in_place_walk_begin(&walk, engine.roots[0], cases[index].follows);
        walk.most = cases[index].count - 1;
        assert_int_equal(count_nodes(&walk), cases[index].count - 1);
        assert_true(walk.is_cut_short);
    }
    engine_close(&engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_walk_follows_what_is_asked_for_and_gives_each_node_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
