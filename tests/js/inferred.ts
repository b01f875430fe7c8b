// tsc confirms these types; nothing here is run.
import { generateObject, tool, type InferToolInput, type LanguageModel } from "ai";
import { compile, Contract } from "assay-json";
import { z } from "zod";

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function typeOf<Given>(given: Given): { is<Wanted>(proof: Same<Given, Wanted>): void };
declare const model: LanguageModel;

const Row = z.object({ due: z.coerce.date(), size: z.string().transform(Number) });
type Row = { due: Date; size: number };
const contract = compile(Row, { checks: [(row) => typeOf(row).is<Row>(true)] });

typeOf(contract).is<Contract<Row>>(true);
typeOf(new Contract(Row)).is<Contract<Row>>(true);
typeOf(contract.parse("")).is<Row>(true);
typeOf(await contract.parseAsync("")).is<Row>(true);
typeOf(await contract.ask(() => "")).is<Row>(true);
typeOf(compile({ type: "object" }).parse("")).is<unknown>(true);
typeOf(compile(Row, { pointer: "/properties/due" }).parse("")).is<unknown>(true);
typeOf(compile<Row>("{}").parse("")).is<Row>(true);
typeOf((await generateObject({ model, schema: contract, prompt: "" })).object).is<Row>(true);

export const typedTool = tool({ inputSchema: contract });
typeOf({} as InferToolInput<typeof typedTool>).is<Row>(true);
export const plain: Contract = contract;
