import { takesText } from "../parts/dom";

export const KEYBOARD =
  "You can type: digits, + − * / ^ ( ), Enter for =, S for S/E, F, E for EXP, Backspace for CE and Escape for CA.";

const TYPED = new Map(
  Object.entries({
    "*": "×",
    "/": "÷",
    "^": "y^x",
    ",": ".",
    e: "EXP",
    f: "F",
    s: "S/E",
    enter: "=",
    escape: "CA",
    backspace: "CE",
  }),
);

/** While the keypad is on the page, typing presses its keys, wherever the focus is. */
export function hearTyping(keypad: HTMLElement): void {
  /** Enter and Space belong to a control that the keyboard has gone to, but not to one that was clicked. */
  let isNavigating = false;
  addEventListener("pointerup", () => (isNavigating = false));
  addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey, repeat } = event;
    if (/^(Tab|Arrow|Home|End|Page)/.test(event.key)) isNavigating = true;
    const isCommand = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
    if (!keypad.isConnected || takesText(target) || isCommand || !(target instanceof Element))
      return;
    const name = event.key.toLowerCase();
    if (name === "enter" && isNavigating && target.matches("a, button, summary")) return;
    if (name === " " && !isNavigating && keypad.contains(target)) event.preventDefault();
    const keys = [...keypad.querySelectorAll("button")];
    const typed = keys.find((it) => it.dataset.key === (TYPED.get(name) ?? name));
    if (!typed) return;
    event.preventDefault();
    isNavigating = false;
    if (!repeat) typed.click();
  });
}
