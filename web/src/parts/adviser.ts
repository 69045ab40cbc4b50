import type { Advice, Puzzle } from "../library/types";
import type { Scene } from "./board";
import { button, note } from "./controls";
import { div, html, update } from "./dom";
import { Job } from "./job";

/** The Hint button, and the advice that it gives. Advice holds for one position only. */
export class Adviser {
  private advice?: Advice;
  private readonly job = new Job("Looking for a hint", "Stop looking");
  private readonly text = html("div", { class: "advice", role: "status" });
  private readonly follow = button("Follow the hint", () => this.carryOut());
  readonly button = button("Hint", () => this.ask(), "primary");
  readonly element = div("job", this.job.element, this.text, this.follow);

  constructor(
    private readonly puzzle: () => Puzzle,
    private readonly onShow: () => void,
    private readonly onFollow: (advice: Advice) => void,
  ) {
    this.forget();
  }

  /** What the board is to show of it. */
  get marks(): Partial<Scene> {
    const { look, cross, place, remove = [] } = this.advice ?? {};
    return {
      look,
      paleCrosses: cross,
      ghost: place,
      rings: place === undefined ? remove : [place],
    };
  }

  isAbout(square: number): boolean {
    const { rings = [], paleCrosses = [] } = this.marks;
    return rings.includes(square) || paleCrosses.includes(square);
  }

  forget(): void {
    this.job.cancel();
    [this.advice, this.follow.hidden] = [undefined, true];
    update(this.text);
  }

  private ask(): void {
    this.job.run(
      (helper) => helper.ask("hint", [this.puzzle()]),
      (advice) => this.tell(advice),
    );
  }

  private tell(advice: Advice): void {
    const { sentences, place, cross, remove } = (this.advice = advice);
    const [name, row, column] = /r(\d+)c(\d+)/.exec(sentences.join(" ")) ?? [];
    const key = name ? [note(`${name} is row ${row ?? ""}, column ${column ?? ""}.`)] : [];
    update(this.text, ...sentences.map((it) => html("p", {}, it)), ...key);
    this.follow.hidden = place === undefined && cross.length + remove.length === 0;
    this.onShow();
    if (document.activeElement === this.button) this.follow.focus({ preventScroll: true });
    this.text.scrollIntoView({ block: "nearest" });
  }

  private carryOut(): void {
    this.button.focus({ preventScroll: true });
    if (this.advice) this.onFollow(this.advice);
  }
}
