// The folded boxes for the source text and the policy, which hold for all candidates.
import { byId } from "../dom.js";
import { Editor } from "../editor.js";
import type { Range } from "../selection.js";
import type { Setting } from "./work.js";

export class SettingBoxes {
  readonly #source: Editor;
  readonly #policy: Editor;
  readonly #ground = byId<HTMLInputElement>("ground");
  readonly #sourceFold = byId<HTMLDetailsElement>("source-fold");
  readonly #policyFold = byId<HTMLDetailsElement>("policy-fold");

  constructor(onChange: () => void) {
    const changed = (): void => {
      // A folded box must not sway the verdicts unseen.
      const { source, ground, policy } = this.setting;
      byId("source-use").textContent = (source + ground).trim() ? "in use" : "optional";
      byId("policy-use").textContent = policy.trim() ? "in use" : "optional";
      onChange();
    };
    this.#source = new Editor({ label: "Source text", onChange: changed });
    this.#policy = new Editor({
      label: "Policy",
      hint: '{"permissions": {"ask": [{"tool": "cancel_*"}], "allow": [{"tool": "get_*"}]}}',
      onChange: changed,
    });
    this.#ground.oninput = changed;
    byId("source").append(this.#source.element);
    byId("policy").append(this.#policy.element);
  }

  get setting(): Setting {
    return { source: this.#source.text, ground: this.#ground.value, policy: this.#policy.text };
  }

  set setting({ source, ground, policy }: Setting) {
    this.#ground.value = ground;
    this.#source.restart(source);
    this.#policy.restart(policy);
    this.#sourceFold.open = Boolean(source || ground);
    this.#policyFold.open = Boolean(policy);
    this.#ground.dispatchEvent(new Event("input"));
  }

  showInSource(range: Range): void {
    this.#sourceFold.open = true;
    this.#source.select(range);
  }
}
