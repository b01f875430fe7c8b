// Asks again, with the feedback, until a reply passes the schema and a check of your own.
import { compile } from "assay-json";
import { z } from "zod";

const stock = new Map([["lamp", 4]]);
const contract = compile(z.object({ item: z.string(), count: z.int() }), {
  checks: [
    ({ item, count }) => {
      const left = stock.get(item) ?? 0;
      return count > left ? { at: "/count", message: `only ${left} are in stock` } : null;
    },
  ],
});

/**
 * Stands in for a call to a model.
 * @param {string | undefined} feedback
 */
async function callModel(feedback) {
  console.log(feedback ?? "First try.");
  return JSON.stringify({ item: "lamp", count: feedback ? 4 : 9 });
}

const order = await contract.ask(callModel, { tries: 3 });
console.log(`Ordered ${order.count}.`);
