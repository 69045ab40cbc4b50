import { Cancelled } from "../library/helper";
import type { Rules } from "../library/types";
import { type Child, div, html, range, setText, svg } from "./dom";
import { grouped, sentence } from "./words";

/** A control, with the way to show it a value that was changed elsewhere. */
export interface Control<Value> {
  element: HTMLElement;
  show: (value: Value) => void;
}

let serial = 0;
export const newId = (): string => `part-${++serial}`;

export function button(label: string, onPress: () => void, className?: string): HTMLButtonElement {
  const element = html("button", { type: "button", class: className }, label);
  element.onclick = onPress;
  return element;
}

export function iconButton(label: string, path: string, onPress: () => void): HTMLButtonElement {
  const element = button("", onPress, "icon");
  element.ariaLabel = element.title = label;
  element.append(
    svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: path })),
  );
  return element;
}

/** Dims a button. It keeps the keyboard's focus, which `disabled` would drop. */
export function enable(element: HTMLButtonElement, enabled: boolean): void {
  element.ariaDisabled = String(!enabled);
}

export function field(label: string, input: HTMLElement): HTMLElement {
  input.id = newId();
  return div("field", html("label", { for: input.id }, label), input);
}

/** Radio buttons, side by side. */
export function choice<Value>(
  legend: string,
  options: [Value, string][],
  onChange: (value: Value) => void,
): Control<Value> {
  const name = newId();
  const radios = options.map(([value, text], index) => {
    const input = html("input", { type: "radio", name, checked: index === 0 });
    input.onchange = () => onChange(value);
    return { value, input, label: html("label", {}, input, html("span", {}, text)) };
  });
  const segments = div("segments", ...radios.map(({ label }) => label));
  return {
    element: html("fieldset", { class: "field" }, html("legend", {}, legend), segments),
    show: (shown) => radios.forEach(({ value, input }) => (input.checked = value === shown)),
  };
}

export function checkbox(text: string, checked = false): [HTMLElement, HTMLInputElement] {
  const input = html("input", { type: "checkbox", checked });
  return [html("label", { class: "check" }, input, text), input];
}

export function rulesPicker(
  largest: number,
  onChange: (change: Partial<Rules>) => void,
): Control<Rules> {
  const sizes = range(largest).map((index) =>
    html("option", { value: index + 1 }, `${index + 1} × ${index + 1}`),
  );
  const size = html("select", {}, ...sizes);
  size.onchange = () => onChange({ size: Number(size.value) });
  const piece = choice(
    "Piece",
    [
      [false, "Queen"],
      [true, "Superqueen"],
    ],
    (superqueens) => onChange({ superqueens }),
  );
  const edges = choice(
    "Board",
    [
      [false, "Flat"],
      [true, "Torus"],
    ],
    (torus) => onChange({ torus }),
  );
  return {
    element: div("row", field("Size", size), piece.element, edges.element),
    show(rules) {
      size.value = String(rules.size);
      piece.show(rules.superqueens);
      edges.show(rules.torus);
    },
  };
}

/** A slider from one a second to a million, in steps of 1, 2, 5. */
export function speedSlider(unit: string, initial: number): [HTMLElement, () => number] {
  const speeds = range(19).map(
    (index) => ([1, 2, 5][index % 3] ?? 1) * 10 ** Math.floor(index / 3),
  );
  const input = html("input", {
    type: "range",
    max: speeds.length - 1,
    value: speeds.indexOf(initial),
  });
  const speed = (): number => speeds[input.valueAsNumber] ?? initial;
  const reading = html("span", { class: "reading", "aria-hidden": "true" });
  const show = (): void => {
    reading.textContent = input.ariaValueText = `${grouped(speed())} a second`;
  };
  input.oninput = show;
  show();
  const element = field(unit, input);
  element.classList.add("slider");
  input.before(reading);
  return [element, speed];
}

/** Figures under their names. */
export function figures(...names: string[]): Control<string[]> {
  const values = names.map(() => html("dd"));
  const pairs = values.map((value, index) =>
    html("div", {}, html("dt", {}, names[index] ?? ""), value),
  );
  return {
    element: html("dl", { class: "figures" }, ...pairs),
    show: (texts) => values.forEach((value, index) => setText(value, texts[index] ?? "")),
  };
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

export function heading(level: "h1" | "h2", title: string, lede: string): HTMLElement {
  return div("heading", html(level, { tabindex: -1 }, title), html("p", { class: "lede" }, lede));
}

export function troubleLine(): HTMLElement {
  return html("p", { class: "trouble", role: "alert" });
}

/** A handler for a failed promise. Cancelling is no failure. */
export function complainIn(element: Element): (error: unknown) => void {
  return (error) => {
    if (error instanceof Cancelled) return;
    element.textContent = sentence(error instanceof Error ? error.message : String(error));
  };
}
