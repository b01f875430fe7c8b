// Small pieces that the views of a schema share.
import { counted } from "../check/words.js";
import { byId, code, element, type Child } from "../dom.js";
import { keep, recall } from "../storage.js";

const LONGEST_VALUE_SHOWN = 120;

export const NO_CONTRACT = "This needs a contract that can be used.";

export function aside(...children: Child[]): HTMLElement {
  return element("small", { className: "aside" }, ...children);
}

export function excerpt(json: string): HTMLElement {
  const characters = [...json];
  const rest = characters.length - LONGEST_VALUE_SHOWN;
  if (rest <= 0) {
    return code(json);
  }
  const start = characters.slice(0, LONGEST_VALUE_SHOWN).join("");
  return element("span", {}, code(`${start}…`), aside(`and ${counted(rest, "more character")}`));
}

export function tryButton(name: string, onclick: () => void): HTMLElement {
  return element("button", { type: "button", ariaLabel: `Try ${name}`, onclick }, "Try");
}

/** A list of choices that is as it was left, after a reload. */
export function keptChoice(id: string, onChange: () => void): HTMLSelectElement {
  const choice = byId<HTMLSelectElement>(id);
  choice.value = recall(id) ?? choice.value;
  choice.selectedIndex = Math.max(0, choice.selectedIndex);
  choice.onchange = () => {
    keep(id, choice.value);
    onChange();
  };
  return choice;
}

export function keptSwitch(id: string, onChange: () => void): HTMLInputElement {
  const input = byId<HTMLInputElement>(id);
  input.checked = recall(id) === true;
  input.onchange = () => {
    keep(id, input.checked);
    onChange();
  };
  return input;
}
