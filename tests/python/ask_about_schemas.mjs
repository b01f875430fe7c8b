// Prints what one of the npm package's lint, convert and diff answers to the given arguments.
import process from "node:process";

import * as assay from "../../bindings/js/dist/index.js";

const [name, given] = process.argv.slice(2);
process.stdout.write(JSON.stringify(assay[name](...JSON.parse(given))));
