// Shows rows while a reply arrives, and hangs up once it can no longer pass.
import { compile } from "assay-json";

const row = { properties: { item: { type: "string" }, currency: { enum: ["EUR", "USD"] } } };
const contract = compile({ properties: { rows: { items: row } }, required: ["rows"] });

// This stands for `await client.chat.completions.create({ ..., stream: true })`.
async function* askModel() {
  const reply =
    '{"rows": [{"item": "Tea", "currency": "EUR"}, {"currency": "YEN", "item": "Rice"}]}';
  yield* reply.match(/.{1,4}/g) ?? [];
}

const watch = contract.watch(askModel(), { elements: "/rows/*" });
let received = "";
for await (const piece of watch) {
  received += piece;
  for (const { pointer, value } of watch.elements()) {
    console.log("Provisional:", pointer, value);
  }
}
if (watch.stopped) {
  console.log(`Stopped after ${received.length} characters.`);
}
console.log(watch.result.feedback ?? watch.result.value);
