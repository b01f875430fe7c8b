// Prints the npm package's summaries: of the first file, and of the comparison of all.
import { createReadStream } from "node:fs";
import process from "node:process";

import { compile } from "../../bindings/js/dist/index.js";

const [schema, given, ...names] = process.argv.slice(2);
const { ignore, ...options } = JSON.parse(given);
const contract = compile(schema);
const checked = await contract.checkLines(createReadStream(names[0]), undefined, options);
const files = names.map((name) => ({ name, source: createReadStream(name) }));
const compared = await contract.compareFiles(files, { ignore, ...options });
process.stdout.write(JSON.stringify([checked.summary, compared]));
