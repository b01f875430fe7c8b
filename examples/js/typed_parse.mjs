// A reply becomes a typed value, or an error whose result holds every finding.
import { compile, VerdictError } from "assay-json";
import { z } from "zod";

const Invoice = z.object({
  number: z.string().refine((text) => text.startsWith("INV-"), "must start with INV-"),
  due: z.coerce.date(),
  currency: z.string().default("EUR"),
});
const contract = compile(Invoice);

const invoice = contract.parse('Here it is: {"number": "INV-7", "due": "2031-03-14"}');
console.log(invoice.due.getUTCFullYear(), invoice.currency);

try {
  contract.parse('{"number": "7041", "due": "2031-03-14"}');
} catch (error) {
  if (!(error instanceof VerdictError)) {
    throw error;
  }
  console.log(error.result.feedback);
}
