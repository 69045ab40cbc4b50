import { Helper } from "../library/helper";
import type { Method, Rules } from "../library/types";
import { drawBoard } from "../parts/board";
import { button, complainIn, figures, heading, speedSlider, troubleLine } from "../parts/controls";
import { div, html, setText } from "../parts/dom";
import { grouped, plural } from "../parts/words";
import { METHODS, sceneOf } from "./methods";
import { Player } from "./player";
import { Tape } from "./tape";

export interface Race {
  element: HTMLElement;
  open: (rules: Rules) => void;
  pause: () => void;
}

const PLACES = ["1st", "2nd", "3rd", "4th"];

class Lane {
  readonly helper = new Helper();
  tape?: Tape;
  private readonly picture = html("div");
  private readonly place = html("span", { class: "place" });
  private readonly counters = figures("Trials", "Solutions");
  private readonly bar: HTMLProgressElement;
  readonly element: HTMLElement;

  constructor(readonly method: Method) {
    const { title, trial } = METHODS[method];
    this.bar = html("progress", { value: 0, "aria-label": title });
    const note = html("p", { class: "note" }, `A trial is ${trial}.`);
    const top = div("lane-title", html("h3", {}, title), this.place);
    this.element = div("card lane", top, this.picture, this.bar, this.counters.element, note);
  }

  reset(rules: Rules): void {
    this.tape = undefined;
    this.helper.cancel();
    this.picture.replaceChildren(drawBoard({ ...rules, queens: [] }));
    [this.bar.value, this.place.textContent] = [0, ""];
    this.counters.show(["0", "0"]);
  }

  async show(trials: number, stride: number, rivals: number[]): Promise<void> {
    const { tape } = this;
    const frame = await tape?.frame(Math.min(trials, tape.length), stride);
    if (!tape || !frame || tape !== this.tape) return;
    const isDone = trials >= tape.length;
    const counters = isDone ? tape.outline.totals : frame.counters;
    this.picture.replaceChildren(drawBoard(sceneOf(frame, tape.rules)));
    this.bar.value = counters.trials / tape.length;
    this.counters.show([counters.trials, counters.solutions].map(grouped));
    setText(
      this.place,
      isDone ? (PLACES[rivals.filter((it) => it < tape.length).length] ?? "") : "",
    );
  }
}

/** All the methods at once, each allowed the same trials a second. */
export function race(): Race {
  const lanes = (Object.keys(METHODS) as Method[]).map((method) => new Lane(method));
  let rules: Rules;
  let trials = 0;

  const [speedField, speed] = speedSlider("Trials", 2000);
  const result = html("p", { class: "note", role: "status" });
  const trouble = troubleLine();
  const player = new Player(
    speed,
    advance,
    (isPlaying) => (start.textContent = isPlaying ? "Pause the race" : "Race"),
  );
  const start = button("Race", toggle, "primary wide");

  function toggle(): void {
    if (player.isPlaying) player.pause();
    else player.play().catch(complainIn(trouble));
  }

  async function advance(stride: number): Promise<boolean> {
    const open = async (lane: Lane): Promise<Tape> =>
      (lane.tape ??= await Tape.open(lane.helper, rules, lane.method, "trials"));
    const tapes = await Promise.all(lanes.map(open));
    const lengths = tapes.map((tape) => tape.length);
    const end = Math.max(...lengths);
    trials = (trials < end ? trials : 0) + stride;
    await Promise.all(lanes.map((lane) => lane.show(trials, stride, lengths)));
    const order = tapes.toSorted((a, b) => a.length - b.length);
    const finish = order.map(
      (tape) => `${METHODS[tape.method].title} after ${plural(tape.length, "trial")}`,
    );
    setText(result, trials < end ? "" : `Finished: ${finish.join("; ")}.`);
    return trials < end;
  }

  function open(chosen: Rules): void {
    player.pause();
    [rules, trials, result.textContent] = [chosen, 0, ""];
    for (const lane of lanes) lane.reset(rules);
  }

  const element = html(
    "section",
    { class: "chapter" },
    heading(
      "h2",
      "The race",
      "All four on the board chosen above, each allowed the same number of trials a second. They find the same solutions in the same order.",
    ),
    div(
      "row toolbar",
      start,
      button("Reset", () => open(rules)),
      speedField,
    ),
    div("lanes", ...lanes.map((lane) => lane.element)),
    result,
    trouble,
  );
  return { element, open, pause: () => player.pause() };
}
