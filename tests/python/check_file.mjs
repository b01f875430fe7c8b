// Prints what the npm package makes of a file: its results and its summary.
import { createReadStream } from "node:fs";
import process from "node:process";

import { compile } from "../../bindings/js/dist/index.js";

const [schema, name] = process.argv.slice(2);
const file = compile(schema).checkFile(createReadStream(name, { highWaterMark: 7 }), { name });
const results = [];
for await (const result of file) {
  results.push(result);
}
process.stdout.write(JSON.stringify({ results, summary: file.summary }));
