// What the user has written for the job of checking.

/** A reply, with the options that hold for it alone. */
export interface Trial {
  text: string;
  /** The tool that bare arguments are for. */
  tool?: string;
  formats?: "assert";
}

export interface CheckWork {
  /** A string stands for a reply with no options. */
  candidates: (Trial | string)[];
  /** The text that the model was given. */
  source?: string;
  /** The paths that must be grounded in the source, with commas between. Nothing means all. */
  ground?: string;
}
