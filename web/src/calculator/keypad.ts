import type { Manual } from "../library/types";
import { html } from "../parts/dom";
import { buttonGrid } from "../parts/grid";

const WIDTH = 5;

/** Each key's mnemonic, and after a space that of its second function. */
// prettier-ignore
const LAYOUT = [
  "F",        "FST HLT",  "BST LBL",  "GTO GTS",  "INS DEL",
  "sin asin", "cos acos", "tan atan", "ln e^x",   "log 10^x",
  "y^x ∛",    "√ x²",     "1/x n!",   "Σ+ n",     "CA",
  "EXP π",    "( Σx",     ") Σx²",    "÷ RTN",    "CE CAM",
  "7 mean",   "8 sdev",   "9",        "× x<t",    "x→M x=0",
  "4",        "5",        "6",        "-",        "RM x<0",
  "1",        "2",        "3",        "+",        "M+ x=t",
  "0",        "+/-",      ". frac",   "=",        "S/E",
];

const SPOKEN = new Map(
  Object.entries({ "-": "minus", ".": "point", "(": "open bracket", ")": "close bracket" }),
);
const KINDS: [RegExp, string][] = [
  [/^F$/, "shift"],
  [/^S\/E$/, "start"],
  [/^C[AE]$/, "clear"],
  [/^(\d|\.|\+\/-)$/, "digit"],
  [/^[-+×÷=]$/, "operator"],
];

/** A function's place is known only where its code names this row and column. */
export function keypad({ keys }: Manual, onPress: (mnemonic: string) => void): HTMLElement {
  let isShifted = false;

  const parts = LAYOUT.map((text, index) => {
    const [first = "", second] = text.split(" ");
    const place = `${Math.floor(index / WIDTH) + 1}${(index % WIDTH) + 1}`;
    const legend = (mnemonic: string, code: string, className: string): [HTMLElement, string] => {
      const isKnown = keys.some((key) => key.mnemonic === mnemonic && key.code === code);
      const [base = "", power] = mnemonic.replace(/^-$/, "−").split("^");
      const element = html("span", { class: isKnown ? className : `${className} assumed` }, base);
      if (power) element.append(html("sup", {}, power));
      return [element, (SPOKEN.get(mnemonic) ?? mnemonic) + (isKnown ? "" : ", place assumed")];
    };
    const [cap, name] = legend(first, place, "cap");
    const [above, secondName] = second
      ? legend(second, `F-${place}`, "second")
      : [html("span", { class: "second" }), name];
    const kind = KINDS.find(([pattern]) => pattern.test(first))?.[1] ?? "function";
    const button = html(
      "button",
      { type: "button", class: `key ${kind}`, "data-key": first, "data-second": second },
      above,
      cap,
    );
    button.onclick = () =>
      first === "F" ? shift(!isShifted) : press((isShifted && second) || first);
    return { button, name, secondName };
  });
  const grid = buttonGrid(
    "Keys",
    WIDTH,
    parts.map(({ button }) => button),
  );

  function shift(shifted: boolean): void {
    grid.classList.toggle("shifted", (isShifted = shifted));
    for (const { button, name, secondName } of parts)
      button.ariaLabel = shifted ? secondName : name;
    parts[0]?.button.setAttribute("aria-pressed", String(shifted));
  }

  function press(mnemonic: string): void {
    shift(false);
    onPress(mnemonic);
  }

  grid.classList.add("keypad");
  shift(false);
  return grid;
}
