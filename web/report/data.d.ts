// What the batch view is a function of. docs/reference/batches.md describes the summary.

export interface ReportData {
  schema: string;
  summary: Summary;
  rows: Row[];
  rows_omitted: number;
}

export type Verdict = "pass" | "review" | "fail";

/** One result, or one item's result from each run. */
export type Row = Answer[];

export interface Answer {
  run: number;
  result: Result;
}

/** As src/report/excerpt.c writes it. Any text may be cut short, and then ends in an ellipsis. */
export interface Result {
  source: string | null;
  line: number;
  id?: string;
  group?: string;
  tool: string | null;
  verdict: Verdict;
  needs_approval?: boolean;
  findings: Finding[];
  findings_omitted: number;
  /** The other kinds among the findings that were omitted. */
  further_faults?: Kind[];
  json?: string;
  before_fault?: string;
  from_fault?: string;
}

export interface Kind {
  code: string;
  severity: string;
  /** The location with * for each index, as the summary counts it. */
  field: string;
  /** The name of a required member. */
  missing?: string;
}

export interface Finding extends Kind {
  instance_location: string;
  message: string;
  json?: string;
}

/** That of `check` has `checked` and `verdicts`; that of `compare` has `records` and `items`. */
export interface Summary extends Partial<Record<Verdict, number>> {
  complete?: boolean;
  checked?: number;
  verdicts?: Record<Verdict, number>;
  findings?: CommonFinding[];
  findings_omitted?: number;
  max_undercount?: number;
  signals?: { severity: string; instance_location: string; message: string }[];
  records?: number;
  items?: number;
  drift?: number;
  fields?: { instance_location: string; items: number }[];
  fields_omitted?: number;
  runs?: SummaryRun[];
  left_out?: { ungrouped: number; beyond_cap: number };
  expected?: Accuracy;
}

export interface CommonFinding {
  code: string;
  severity: string;
  instance_location: string;
  results: number;
}

export interface Share {
  count: number;
  low?: number;
  high?: number;
}

export interface SummaryRun extends Record<Verdict | "accepted", Share> {
  name: string;
  results: number;
  findings: CommonFinding[];
  findings_complete: boolean;
  max_undercount: number;
  against_first?: {
    conclusion: string;
    fixed?: number;
    broken?: number;
    faults: (Omit<CommonFinding, "results"> & { before: number; after: number })[];
  };
  expected?: Accuracy;
}

export interface Accuracy {
  compared: number;
  accuracy: number | null;
  fields?: { instance_location: string; accuracy: number | null }[];
  confusions?: {
    instance_location: string;
    expected: string | null;
    actual: string | null;
    count: number;
  }[];
}

/** A run or a group as the charts take it. A batch that has neither is one run. */
export interface Run {
  name: string;
  checked: number;
  verdicts: Record<Verdict, Share>;
  change?: { fixed: number; broken: number };
  findings: CommonFinding[];
  listsAllFindings: boolean;
  expected?: Accuracy;
  owns: (answer: Answer) => boolean;
}

export interface Fault extends Kind {
  /** Members that some of its rows miss, where they can't be counted one by one. */
  examples?: string[];
  /** For each run; undefined where the summary doesn't say. */
  results: (number | undefined)[];
}

export interface Filter {
  name: string;
  takes: (row: Row) => boolean;
}
