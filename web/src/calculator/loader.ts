import type { Manual } from "../library/types";
import { button, complainIn, field, troubleLine } from "../parts/controls";
import { div, html } from "../parts/dom";
import { sentence } from "../parts/words";
import type { Machine } from "./machine";

/** The box for a listing, which starts with one of ours and its instructions. */
export function loader({ programs }: Manual, machine: Machine): HTMLElement {
  const text = html("textarea", {
    rows: 9,
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
  });
  const notes = html("div", { class: "notes", role: "status" });
  const trouble = troubleLine();

  function settle(work: Promise<string[]>): void {
    trouble.textContent = "";
    notes.replaceChildren();
    work.then((lines) => {
      notes.replaceChildren(...lines.map((line) => html("p", {}, sentence(line))));
      return machine.refresh();
    }, complainIn(trouble));
  }

  const load = (): void =>
    settle(machine.helper.ask("load", [text.value]).then((warnings) => ["Loaded", ...warnings]));
  const erase = (): void =>
    settle(
      machine.helper
        .ask("erase", [])
        .then(() => ["Erased. To key a program in, move the slide to PRO"]),
    );
  const examples = programs.map(([name, listing]) =>
    button(`${name}.txt`, () => {
      text.value = listing;
      load();
    }),
  );
  text.value = programs[0]?.[1] ?? "";
  const actions = div(
    "row",
    button("Load the listing", load, "primary"),
    ...examples,
    button("Erase the program", erase),
  );
  const body = div(
    "stack",
    field("A listing: mnemonics, key codes, or a whole forum post", text),
    actions,
    notes,
    trouble,
  );
  return html("details", { class: "card" }, html("summary", {}, "Paste a listing"), body);
}
