import { Helper } from "../library/helper";
import type { Method, Rules } from "../library/types";
import { drawBoard } from "../parts/board";
import {
  button,
  checkbox,
  complainIn,
  enable,
  field,
  figures,
  iconButton,
  speedSlider,
  troubleLine,
} from "../parts/controls";
import { div, html, setText } from "../parts/dom";
import { grouped, plural } from "../parts/words";
import { METHODS, fullSceneOf, narrate } from "./methods";
import { Player } from "./player";
import { drawState } from "./state";
import { Tape } from "./tape";

export interface Stepper {
  element: HTMLElement;
  open: (rules: Rules, method: Method, step: number) => void;
  pause: () => void;
}

/** One method, step by step. `onRest` hears the step at which it comes to rest. */
export function stepper(onRest: (step: number) => void): Stepper {
  const helper = new Helper();
  let tape: Tape | undefined;
  let step = 1;
  let drawing: Promise<void> | undefined;

  const picture = div("picture");
  const story = html("p", { class: "story", role: "status" });
  const counters = figures("Trials", "Depth", "Solutions");
  const [title, idea, state] = [html("h2"), html("p", { class: "note" }), html("div")];
  const trouble = troubleLine();
  const [speedField, speed] = speedSlider("Speed", 5);
  const [stopLabel, stopAtSolutions] = checkbox("Pause at each solution", true);
  const timeline = html("input", { type: "range", min: 1, value: 1 });
  const reading = html("span", { class: "reading", "aria-hidden": "true" });
  const timelineField = field("Step", timeline);
  timelineField.classList.add("slider");
  timeline.before(reading);
  timeline.oninput = () => jump(timeline.valueAsNumber);

  const nextSolution = (): number | undefined => tape?.outline.found.find((it) => it > step);
  const previousSolution = (): number | undefined =>
    tape?.outline.found.findLast((it) => it < step);
  const player = new Player(speed, advance, (isPlaying) => {
    play.textContent = isPlaying ? "Pause" : "Play";
    // A screen reader cannot keep up with playing.
    story.ariaLive = isPlaying ? "off" : "polite";
    if (!isPlaying) onRest(step);
  });
  const play = button("Play", toggle, "primary wide");
  const backward = [
    iconButton("To the start", "M4 4h2v12H4zM16 4v12l-9-6z", () => jump(1)),
    iconButton("Previous solution", "M10 4v12l-8-6zM18 4v12l-8-6z", () =>
      jump(previousSolution() ?? 1),
    ),
    iconButton("Step back", "M14 4v12l-9-6z", () => jump(step - 1)),
  ];
  const forward = [
    iconButton("Step forward", "M6 4v12l9-6z", () => jump(step + 1)),
    iconButton("Next solution", "M2 4v12l8-6zM10 4v12l8-6z", () =>
      jump(nextSolution() ?? Infinity),
    ),
    iconButton("To the end", "M14 4h2v12h-2zM4 4v12l9-6z", () => jump(Infinity)),
  ];

  function toggle(): void {
    if (player.isPlaying) {
      player.pause();
      return;
    }
    if (step === tape?.length) step = 0;
    player.play().catch(complainIn(trouble));
  }

  async function advance(stride: number): Promise<boolean> {
    const stop = (stopAtSolutions.checked ? nextSolution() : undefined) ?? tape?.length ?? 0;
    await go(Math.min(step + stride, stop), stride);
    return step < stop;
  }

  function jump(to: number): void {
    if (!tape) return;
    player.pause();
    go(to, 1).catch(complainIn(trouble));
    onRest(step);
  }

  function go(to: number, stride: number): Promise<void> {
    if (!tape) return Promise.resolve();
    step = Math.min(Math.max(to, 1), tape.length);
    return (drawing ??= catchUp(tape, stride).finally(() => (drawing = undefined)));
  }

  /** One request at a time: of the steps wanted meanwhile, only the last is fetched. */
  async function catchUp(shown: Tape, stride: number): Promise<void> {
    for (let drawn = 0; drawn !== step && shown === tape;) {
      const frame = await shown.frame((drawn = step), stride);
      if (!frame || shown !== tape) return;
      const { rules, length, outline } = shown;
      const rows = frame.columns.map((column) => column + 1).join(", ");
      picture.replaceChildren(
        drawBoard(fullSceneOf(frame, rules), rows ? `Queens in columns ${rows}` : "An empty board"),
      );
      state.replaceChildren(drawState(frame, rules.size));
      const ending =
        drawn === length
          ? ` The search is over, with ${plural(outline.found.length, "solution")}.`
          : "";
      story.dataset.event = frame.event;
      setText(story, narrate(frame, rules.size) + ending);
      counters.show(
        [frame.counters.trials, frame.columns.length, frame.counters.solutions].map(grouped),
      );
      timeline.valueAsNumber = step;
      reading.textContent = timeline.ariaValueText = `${grouped(drawn)} of ${grouped(length)}`;
      for (const it of backward) enable(it, drawn > 1);
      for (const it of forward) enable(it, drawn < length);
    }
  }

  const element = div(
    "columns",
    picture,
    div(
      "stack",
      html(
        "section",
        { class: "card", "aria-label": "Steps" },
        story,
        div("transport", ...backward, play, ...forward),
        div("sliders", timelineField, speedField),
        stopLabel,
        counters.element,
        trouble,
      ),
      html("section", { class: "card" }, title, state, idea),
    ),
  );
  return {
    element,
    pause: () => player.pause(),
    open(rules, method, first) {
      tape = undefined;
      title.textContent = `${METHODS[method].title}: its own state`;
      idea.textContent = `${METHODS[method].idea} A trial is ${METHODS[method].trial}.`;
      trouble.textContent = "";
      story.textContent = "Running through the search…";
      Tape.open(helper, rules, method, "steps").then((opened) => {
        tape = opened;
        timeline.max = String(tape.length);
        if (first > tape.length)
          trouble.textContent = `The search has only ${plural(tape.length, "step")}; this is its last.`;
        jump(first);
      }, complainIn(trouble));
    },
  };
}
