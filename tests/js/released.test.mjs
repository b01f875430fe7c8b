// The names of every release are still in the package.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";

import * as assay from "../../bindings/js/dist/index.js";

const folder = new URL("../release/", import.meta.url);

for (const release of readdirSync(folder).filter((name) => /^\d/.test(name))) {
  test(`each name of ${release} loads`, () => {
    const names = JSON.parse(readFileSync(new URL(`${release}/names.json`, folder))).javascript;
    const contract = assay.compile(true);
    const gone = names.filter((name) => (assay[name] ?? contract[name]) === undefined);
    assert.deepEqual(gone, []);
  });
}
