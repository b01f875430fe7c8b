// What the user has written for the job of checking.

/** A reply, with the options that hold for it alone. */
export interface Trial {
  text: string;
  /** The tool that bare arguments are for. */
  tool?: string;
  formats?: "assert";
}

/** What holds for all candidates, beside the contract. */
export interface Setting {
  /** The text that the model was given. */
  source: string;
  /** The paths that must be grounded in the source, with commas between. Nothing means all. */
  ground: string;
  /** The text of a policy. */
  policy: string;
}

export interface CheckWork extends Partial<Setting> {
  /** A string stands for a reply with no options. */
  candidates: (Trial | string)[];
}
