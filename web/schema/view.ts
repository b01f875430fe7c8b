// The job of working on a schema: a provider's rules, a diff, and test cases.
import type { Trial } from "../check/work.js";
import type { ContractBox } from "../contract_box.js";
import type { Engine } from "../engine.js";
import { CasesView } from "./cases.js";
import { DiffView } from "./diff.js";
import { ProviderView } from "./provider.js";

export class SchemaView {
  readonly #provider: ProviderView;
  readonly #diff: DiffView;
  /** The contract's text, while it can be used. */
  #schema?: string;
  #isBehind = false;

  constructor(engine: Engine, contract: ContractBox, onTry: (trial: Trial) => void) {
    const cases = new CasesView(onTry);
    this.#provider = new ProviderView(contract.editor);
    this.#diff = new DiffView(engine, onTry);
    contract.onChange((facts) => {
      this.#schema = facts && contract.text;
      this.#isBehind = true;
      cases.use(this.#schema, facts?.tools ?? []);
      this.#catchUp();
    });
    addEventListener("hashchange", () => this.#catchUp());
  }

  /** No work is done for a panel that nobody sees. */
  #catchUp(): void {
    if (this.#isBehind && location.hash === "#schema") {
      this.#isBehind = false;
      this.#provider.use(this.#schema);
      this.#diff.use(this.#schema);
    }
  }
}
