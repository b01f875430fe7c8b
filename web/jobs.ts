// What the worker does with the package. Values leave it as text, so that no digit is lost.
import { AssayError, Contract, type Warning } from "../bindings/js/dist/index.js";
import { batchJobs } from "./batch/jobs.js";
import { checkJobs } from "./check/jobs.js";
import { schemaJobs } from "./schema/jobs.js";
import { selfTest } from "./self_test.js";

export interface ContractFacts {
  sha256?: string;
  error?: Warning;
  warnings: Warning[];
  /** The names of the tools that it defines. A plain schema has none. */
  tools: string[];
}

function inspect(schema: string): ContractFacts {
  try {
    const contract = new Contract(schema);
    const { warnings, tools } = contract;
    return { sha256: contract.compare([]).schema_sha256 ?? undefined, warnings, tools };
  } catch (error) {
    if (!(error instanceof AssayError)) {
      throw error;
    }
    const place = error.details as unknown as Warning;
    return { error: { ...place, message: error.reason }, warnings: [], tools: [] };
  }
}

export const jobs = { inspect, selfTest, ...checkJobs, ...batchJobs, ...schemaJobs };
