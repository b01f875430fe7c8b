"""Random schemas and values: where jsonschema and jsonschema-rs agree, so must assay."""

import json
import random

import jsonschema
import jsonschema_rs
import pytest

SCHEMAS = 400
NAMES = ["a", "b", "kind", "ab"]
SCALARS = [None, True, False, 0, 1, 2, 2.5, -3, 10, "", "a", "b", "ab", "éé", "😀"]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]
DIALECTS = {
    4: "http://json-schema.org/draft-04/schema#",
    6: "http://json-schema.org/draft-06/schema#",
    7: "http://json-schema.org/draft-07/schema#",
    2019: "https://json-schema.org/draft/2019-09/schema",
    2020: "https://json-schema.org/draft/2020-12/schema",
}
COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"]
COUNTS += ["minimum", "maximum", "minContains", "maxContains"]
FOR_PARTS = ["items", "additionalItems", "contains", "additionalProperties", "propertyNames"]
FOR_PARTS += ["unevaluatedItems", "unevaluatedProperties"]


class Maker(random.Random):
    """Keywords that a draft lacks are made too, since all must ignore them."""

    draft = 2020

    def names(self):
        return self.sample(NAMES, self.randint(1, 2))

    def value(self, depth=2):
        kind = self.randrange(4) if depth else 0
        if kind == 2:
            return [self.value(depth - 1) for _ in range(self.randrange(4))]
        if kind == 3:
            return {name: self.value(depth - 1) for name in self.sample(NAMES, self.randrange(4))}
        return self.choice(SCALARS)

    def assertion(self):
        dependent = "dependentRequired" if self.draft > 7 else "dependencies"
        return self.choice(
            [
                {"type": self.sample(TYPES, self.randint(1, 4))},
                {"enum": [[self.value(1)], *self.sample(SCALARS[3:], 4)]},
                {"const": self.value(1)},
                {self.choice(COUNTS): self.randrange(3)},
                {"multipleOf": self.choice([0.5, 2])},
                {"pattern": self.choice(["^a", "b$", "^.$"])},
                {"required": self.names()},
                {"uniqueItems": True},
                {dependent: {self.choice(NAMES): self.names()}},
            ]
        )

    def applicator(self, depth):
        def inner():
            return self.schema(depth - 1)

        def part():
            return {"$ref": "#"} if self.random() < 0.1 else inner()

        dependent = "dependentSchemas" if self.draft > 7 else "dependencies"
        makers = [
            lambda: {self.choice(["allOf", "anyOf", "oneOf"]): [inner(), inner(), inner()]},
            lambda: {"not": inner()},
            lambda: {"if": inner(), "then": inner(), "else": inner()},
            lambda: {"properties": {name: part() for name in self.names()}},
            lambda: {"patternProperties": {"^a": part()}},
            lambda: {self.choice(FOR_PARTS): part()},
            lambda: {self.choice(FOR_PARTS): part()},
            lambda: {"prefixItems" if self.draft == 2020 else "items": [part(), part()]},
            lambda: {dependent: {self.choice(NAMES): inner()}},
        ]
        return self.choice(makers)()

    def schema(self, depth):
        if self.draft > 4 and depth < 2 and self.random() < 0.1:
            return self.random() < 0.5
        schema = {}
        for _ in range(self.randint(1, 3)):
            schema |= self.applicator(depth) if depth and self.random() < 0.6 else self.assertion()
        return schema


@pytest.mark.parametrize("draft", DIALECTS)
def test_verdicts_agree(assay, write, draft):
    maker = Maker(draft)
    maker.draft = draft
    agreed = {True: 0, False: 0}
    for _ in range(SCHEMAS):
        schema = {"$schema": DIALECTS[draft], "maxItems": 9, **maker.schema(3)}
        values = [maker.value() for _ in range(20)]
        lines = write("values.jsonl", "\n".join(map(json.dumps, values)))
        ours = assay("validate", write("schema.json", schema), lines, "--json").column("valid")
        first = jsonschema.validators.validator_for(schema)(schema)
        second = jsonschema_rs.validator_for(schema)
        for value, verdict in zip(values, ours, strict=True):
            if (theirs := first.is_valid(value)) == second.is_valid(value):
                assert verdict == theirs, (schema, value)
                agreed[theirs] += 1
    assert min(agreed.values()) > SCHEMAS * 4
