// Runs what the core can't: a schema library's own validation, and the user's checks. What they
// find goes back to the core, which alone gives the verdict and the feedback.
//
// Either may answer with a promise. So the work is written once, as a generator that yields each
// answer and is given it back settled, and there is one driver that waits and one that doesn't.
import { isObject, isSdkSchema, validatorOfSdkSchema } from "./ai_sdk.js";
import { pointerOf, standardOf, type Issue, type Validation, type Validator } from "./standard.js";
import type { Check, GivenFinding, Problem, Result } from "./types.js";

export type Work<Value> = Generator<unknown, Value, unknown>;

const REPLY_FORMATS = /^(response_?format|output_?(format|config)|format|text)$/i;

function isPromise(given: unknown): given is PromiseLike<unknown> {
  return isObject(given) && typeof given.then === "function";
}

/** Gives a promise only once the work has met one. */
export function runSoon<Value>(work: Work<Value>, answer?: unknown): Value | Promise<Value> {
  let step = work.next(answer);
  while (!step.done && !isPromise(step.value)) {
    step = work.next(step.value);
  }
  return step.done ? step.value : Promise.resolve(step.value).then((got) => runSoon(work, got));
}

export function runNow<Value>(work: Work<Value>): Value {
  const value = runSoon(work);
  if (value instanceof Promise) {
    // The caller gets the error below, so a later one must not end the process.
    value.catch(() => undefined);
    throw new TypeError("a refinement or a check is asynchronous, or threw; use parseAsync");
  }
  return value;
}

function validatorOf(schema: unknown): Validator | undefined {
  if (isSdkSchema(schema)) {
    return validatorOfSdkSchema(schema);
  }
  const standard = standardOf(schema);
  return standard?.validate?.bind(standard);
}

function hasReplyFormat(request: unknown): boolean {
  return isObject(request) && Object.keys(request).some((name) => REPLY_FORMATS.test(name));
}

/** By the tool's name, or by null for the schema of a reply. */
export function findValidators(schema: unknown): Map<string | null, Validator> {
  const own = validatorOf(schema);
  if (own) {
    return new Map([[null, own]]);
  }
  const found = new Map<string | null, Validator>();
  const tools = [isObject(schema) ? (schema.tools ?? schema) : []].flat().filter(isObject);
  for (const given of tools) {
    const tool = isObject(given.function) ? given.function : given;
    const validator = validatorOf(tool.inputSchema ?? tool.input_schema ?? tool.parameters);
    if (validator && typeof tool.name === "string") {
      found.set(tool.name, validator);
      // The core takes a value that names no tool for the arguments of the only one.
      if (tools.length === 1 && !hasReplyFormat(schema)) {
        found.set(null, validator);
      }
    }
  }
  return found;
}

/** Any other answer throws, so that a check that returns false is never taken for content. */
function problemsOf(answer: unknown): Problem[] {
  const isSeveral = isObject(answer) && Symbol.iterator in answer;
  const parts = isSeveral ? [...(answer as unknown as Iterable<unknown>)] : [answer ?? []].flat();
  return parts.map((part) => {
    const problem = typeof part === "string" ? { message: part } : part;
    if (!isObject(problem) || typeof problem.message !== "string") {
      throw new TypeError(`a check gives problems, messages or nothing, not ${String(part)}`);
    }
    return problem as unknown as Problem;
  });
}

function problemOfIssue({ message, path }: Issue): Problem {
  return { message, at: pointerOf(path), code: "validator" };
}

export class OwnChecks<Output> {
  constructor(
    private readonly validators: Map<string | null, Validator>,
    private readonly checks: readonly Check<Output>[],
  ) {}

  /** Only a value that fits the schema is shown to code that relies on its type. */
  *run(whole: Result): Work<{ findings: GivenFinding[]; values: Output[] }> {
    const findings: GivenFinding[] = [];
    const values: Output[] = [];
    for (const result of (whole.results ?? [whole]).filter(({ valid }) => valid)) {
      const problems = yield* this.#runOne(result, values);
      for (const { message, at, severity, code = "check" } of problems) {
        findings.push({ code, message, severity, instance_location: at, index: result.index });
      }
    }
    return { findings, values };
  }

  *#runOne(result: Result, values: Output[]): Work<Problem[]> {
    const validate = this.validators.get(result.tool) ?? this.validators.get(null);
    const copy = structuredClone(result.value);
    const outcome = (validate ? yield validate(copy) : { value: copy }) as Validation<Output>;
    if (outcome.issues) {
      const issues = outcome.issues.length > 0 ? outcome.issues : [{ message: "is not valid" }];
      return issues.map(problemOfIssue);
    }
    values.push(outcome.value);
    let problems: Problem[] = [];
    for (const check of this.checks) {
      problems = problems.concat(problemsOf(yield check(outcome.value, result)));
    }
    return problems;
  }
}
