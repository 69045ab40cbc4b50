import { manual } from "../library/module";
import type { Face, KeyResponse } from "../library/types";
import type { Room } from "../parts/address";
import {
  button,
  card,
  choice,
  complainIn,
  enable,
  field,
  figures,
  heading,
  troubleLine,
} from "../parts/controls";
import { div, html, setText } from "../parts/dom";
import { clock, grouped, sentence } from "../parts/words";
import { drawDisplay } from "./display";
import { keypad } from "./keypad";
import { loader } from "./loader";
import { Machine, type Pace } from "./machine";
import { boardPanel, listingPanel, registersPanel } from "./panels";

const RESPONSES: Record<KeyResponse, string> = {
  taken: "",
  stored: "Beep: stored.",
  ignored: "That key does nothing now.",
  full: "Not stored: all 128 steps are in use.",
};

export function calculatorRoom(): Room {
  const book = manual();
  const trouble = troubleLine();
  const machine = new Machine(book.step_seconds, show, complainIn(trouble));
  let response: KeyResponse = "taken";
  let isByHand = false;

  const slide = (name: string, ...places: string[]): ReturnType<typeof choice<string>> =>
    choice(
      name,
      places.map((it) => [it, it]),
      keyIn,
    );
  const [mode, angle] = [slide("Mode", "RUN", "PRO"), slide("Angles", "DEG", "RAD", "GRAD")];
  const display = html("div", { class: "display", role: "img" });
  const status = html("p", { class: "story", role: "status" });
  const counters = figures("Steps", "In 1977");
  const [listing, registers, board] = [listingPanel(), registersPanel(), boardPanel()];
  const pace = choice<Pace>(
    "Speed",
    [
      ["1977", "1977"],
      ["flat-out", "Flat out"],
      ["by-hand", "Paused"],
    ],
    setPace,
  );
  const step = button("One step", () => {
    setPace("by-hand");
    act(machine.helper.ask("run", [1]).then(() => "taken"));
  });
  const demonstration = button(
    "Run 8 queens",
    () => {
      void machine.helper
        .ask("load", [book.programs[0]?.[1] ?? ""])
        .then(() => keyIn("RUN CA 8 S/E"), complainIn(trouble));
    },
    "primary",
  );
  const script = html("input", {
    type: "text",
    placeholder: "PRO x^2 + 1 = RUN 7 S/E",
    spellcheck: "false",
    autocapitalize: "off",
  });
  const typing = html(
    "form",
    { class: "row typing" },
    field("Or type keys", script),
    html("button", {}, "Key in"),
  );
  typing.onsubmit = (event) => {
    event.preventDefault();
    keyIn(script.value);
  };

  function setPace(chosen: Pace): void {
    isByHand = chosen === "by-hand";
    pace.show(chosen);
    machine.setPace(chosen);
  }

  function keyIn(keys: string): void {
    act(machine.helper.ask("keyIn", [keys]));
  }

  function act(action: Promise<KeyResponse>): void {
    trouble.textContent = "";
    action.then((given) => {
      response = given;
      return machine.refresh();
    }, complainIn(trouble));
  }

  function show(face: Face): void {
    const name = `Display: ${face.display}`;
    if (display.ariaLabel !== name) display.replaceChildren(drawDisplay(face.display));
    display.ariaLabel = name;
    setText(status, `${RESPONSES[response]} ${describe(face, isByHand)}`.trim());
    counters.show([grouped(face.steps), clock(face.seconds)]);
    enable(step, face.state === "running");
    mode.show(face.mode);
    angle.show(face.angle);
    for (const panel of [listing, registers, board]) panel.show(face);
  }

  const body = html(
    "section",
    { class: "calculator", "aria-label": "Calculator" },
    html("p", { class: "badge" }, html("b", {}, "PC-1200"), " programmable calculator"),
    display,
    div("slides", mode.element, angle.element),
    keypad(book, (mnemonic) => act(machine.helper.ask("press", [mnemonic]))),
  );
  const legend =
    "No manual has been found. A dotted line marks each function whose place is assumed; the others are placed by their published codes. Memory s is +/− and t is the point.";
  const element = html(
    "div",
    {},
    heading(
      "h1",
      "A calculator of 1977",
      "Sharp’s PC-1200 has room for 128 steps. Our N-Queens program is loaded: key in a size up to 9 and press S/E, then S/E again for each solution.",
    ),
    div(
      "desk",
      div("stack", body, html("p", { class: "note" }, legend)),
      div(
        "stack",
        div(
          "pair",
          html(
            "section",
            { class: "card", "aria-label": "Run" },
            status,
            div("row", demonstration, step),
            pace.element,
            counters.element,
            typing,
            trouble,
          ),
          board.element,
        ),
        div("pair", card("Program", listing.element), card("Registers", registers.element)),
        loader(book, machine),
      ),
    ),
  );
  return {
    title: "PC-1200",
    element,
    enter(settings) {
      settings.only();
      machine.attend(true);
    },
    leave: () => machine.attend(false),
  };
}

/** It keeps still during a run, so that a screen reader does too. */
function describe(
  { state, display, fault, waiting, mode, position, program }: Face,
  isByHand: boolean,
): string {
  if (waiting) return `${waiting} waits for its label or memory.`;
  if (mode === "PRO")
    return `At step ${position}: ${program[position]?.step ?? "the end"}. Keys are stored as steps.`;
  return {
    ready: `Ready. The display shows ${display}.`,
    running: isByHand
      ? `Paused before step ${position}: ${program[position]?.step ?? ""}.`
      : "Running. CA stops it.",
    halted: `Halted at ${display.replace("u ", "")}. S/E goes on.`,
    error: `Error. ${sentence(fault ?? "")} CA clears it.`,
  }[state];
}
