// The package's types offer the options that the core's requests take, and no others.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";

import ts from "typescript";

const requests = JSON.parse(readFileSync(new URL("../../schemas/requests.json", import.meta.url)));
const entry = fileURLToPath(new URL("../../bindings/js/dist/index.d.ts", import.meta.url));
const program = ts.createProgram([entry], { types: [], module: ts.ModuleKind.NodeNext });
const checker = program.getTypeChecker();
const exported = checker.getExportsOfModule(
  checker.getSymbolAtLocation(program.getSourceFile(entry)),
);

// The package takes these as arguments.
const ARGUMENTS = ["schema", "contract", "text", "instance", "response", "runs", "receipt", "key"];

function membersOf(typeName) {
  const type = checker.getDeclaredTypeOfSymbol(exported.find(({ name }) => name === typeName));
  return type.getProperties().map(({ name }) => name);
}

for (const [operation, typeName] of Object.entries({
  check: "CheckOptions",
  validate: "ValidateOptions",
  compare: "CompareOptions",
  cases: "CaseOptions",
  batch: "FileOptions CompareFilesOptions",
  verify: "VerifyOptions",
})) {
  test(`${typeName} has the options of a request to ${operation}`, () => {
    const elsewhere = [...ARGUMENTS, ...membersOf("CompileOptions")];
    const members = Object.keys(requests.$defs[operation].properties);
    const options = members.filter((name) => !elsewhere.includes(name));
    const offered = new Set(typeName.split(" ").flatMap(membersOf));
    assert.deepEqual([...offered].sort(), options.sort());
  });
}

test("a request to check takes each of CompileOptions", () => {
  const members = requests.$defs.check.properties;
  assert.deepEqual(
    membersOf("CompileOptions").filter((name) => !(name in members)),
    [],
  );
});
