import type { Rules } from "../library/types";
import { type Child, div, html, range, svg, update } from "./dom";
import { grouped } from "./words";

/** A control, with the way to show it a value that was changed elsewhere. */
export interface Control<Value> {
  element: HTMLElement;
  show: (value: Value) => void;
}

let serial = 0;
export const newId = (): string => `part-${++serial}`;

/** A double click is one press, unless the button has the class `repeats`. */
export function button(label: string, onPress: () => void, className?: string): HTMLButtonElement {
  const element = html("button", { type: "button", class: className }, label);
  element.onclick = ({ detail }) => {
    if (element.ariaDisabled !== "true" && (detail < 2 || element.matches(".repeats"))) onPress();
  };
  return element;
}

export function iconButton(label: string, path: string, onPress: () => void): HTMLButtonElement {
  const element = button("", onPress, "icon repeats");
  element.ariaLabel = element.title = label;
  element.append(
    svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: path })),
  );
  return element;
}

/** Dims a button and stops its presses. It keeps the keyboard's focus, which `disabled` would drop. */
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

/** Checkboxes side by side, numbered from 1. They are shown how many they are, and which are on. */
export function toggles(
  legend: string,
  onChange: (on: number[]) => void,
): Control<[count: number, on: number[]]> {
  const segments = div("segments toggles");
  let inputs: HTMLInputElement[] = [];
  segments.onchange = () => onChange(inputs.flatMap((it, index) => (it.checked ? [index] : [])));
  return {
    element: html("fieldset", { class: "field" }, html("legend", {}, legend), segments),
    show([count, on]) {
      if (count !== inputs.length) {
        inputs = range(count).map(() => html("input", { type: "checkbox" }));
        segments.replaceChildren(
          ...inputs.map((it, index) => html("label", {}, it, html("span", {}, `${index + 1}`))),
        );
      }
      inputs.forEach((it, index) => (it.checked = on.includes(index)));
    },
  };
}

export function checkbox(text: string, checked = false): [HTMLElement, HTMLInputElement] {
  const input = html("input", { type: "checkbox", checked });
  return [html("label", { class: "check" }, input, text), input];
}

export function sizeList(sizes: number[]): HTMLSelectElement {
  return html("select", {}, ...sizes.map((it) => html("option", { value: it }, `${it} × ${it}`)));
}

export function rulesPicker(
  largest: number,
  onChange: (change: Partial<Rules>) => void,
): Control<Rules> {
  const size = sizeList(range(largest).map((index) => index + 1));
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
  const meaning = html("p", { class: "note meaning", role: "status" });
  return {
    element: div("row", field("Size", size), piece.element, edges.element, meaning),
    show(rules) {
      size.value = String(rules.size);
      piece.show(rules.superqueens);
      edges.show(rules.torus);
      update(
        meaning,
        rules.superqueens ? "A superqueen attacks as a queen does, and also as a knight. " : "",
        rules.torus
          ? "On a torus the opposite edges are joined: what leaves at one comes back at the other."
          : "",
      );
    },
  };
}

/** It is shown its reading in words. */
export function slider(
  label: string,
  limits: Record<string, number>,
): Control<string> & { input: HTMLInputElement } {
  const input = html("input", { type: "range", ...limits });
  const reading = html("span", { class: "reading", "aria-hidden": "true" });
  const element = field(label, input);
  element.classList.add("slider");
  input.before(reading);
  return { element, input, show: (text) => (reading.textContent = input.ariaValueText = text) };
}

/** A slider from one a second to a million, in steps of 1, 2, 5. */
export function speedSlider(unit: string, initial: number): [HTMLElement, () => number] {
  const speeds = range(19).map(
    (index) => ([1, 2, 5][index % 3] ?? 1) * 10 ** Math.floor(index / 3),
  );
  const { element, input, show } = slider(unit, {
    max: speeds.length - 1,
    value: speeds.indexOf(initial),
  });
  const speed = (): number => speeds[input.valueAsNumber] ?? initial;
  const tell = (): void => show(`${grouped(speed())} a second`);
  input.oninput = tell;
  tell();
  return [element, speed];
}

/** Figures under their names. */
export function figures(values: Record<string, string>): HTMLElement {
  const pairs = Object.entries(values).map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value)),
  );
  return html("dl", { class: "figures" }, ...pairs);
}

export function tableHead(...titles: string[]): HTMLElement {
  return html("thead", {}, html("tr", {}, ...titles.map((it) => html("th", { scope: "col" }, it))));
}

export function scroller(label: string, content: HTMLElement): HTMLElement {
  return html(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": label },
    content,
  );
}

/** Marks one row of a table in a scroller, and brings it into sight. */
export function markRow(box: HTMLElement, row: HTMLTableRowElement | undefined): void {
  const marked = box.querySelector("[aria-current]");
  if (marked === row) return;
  marked?.removeAttribute("aria-current");
  if (!row) return;
  row.ariaCurrent = "step";
  // Not scrollIntoView, which would drag the whole page along.
  const top = row.offsetTop - box.scrollTop;
  if (top < row.offsetHeight || top > box.clientHeight - row.offsetHeight) {
    box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }
}

export function note(...children: Child[]): HTMLElement {
  return html("p", { class: "note" }, ...children);
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

export function troubleLine(): HTMLElement {
  return html("p", { class: "trouble", role: "alert" });
}
