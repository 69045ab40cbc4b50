import type { Completions, Puzzle } from "../library/types";
import { button, note } from "../parts/controls";
import { div, html, update } from "../parts/dom";
import { Job } from "../parts/job";
import { duration, grouped } from "../parts/words";

/** The completions of a position: their total, and the share of each square. */
export class Counter {
  private puzzle?: Puzzle;
  private total?: string;
  private result?: Completions;
  private readonly job = new Job("Counting", "Stop counting", () => this.show());
  private readonly insist = button("", () => this.count(true));
  private readonly remark = note();
  private readonly offer = div("offer", this.insist, this.remark);
  readonly line = html("p", { class: "total" });
  readonly element = div("job", this.job.element, this.offer);

  constructor(private readonly onSquares: () => void) {}

  /** The completions through each open square, if they are known. */
  get squares(): Map<number, string> {
    return new Map(this.result?.outcome === "done" ? this.result.squares : []);
  }

  open(puzzle: Puzzle): void {
    [this.puzzle, this.total, this.result] = [puzzle, undefined, undefined];
    this.count(false);
  }

  cancel(): void {
    this.job.cancel();
  }

  private count(isInsisted: boolean): void {
    const { puzzle, job } = this;
    if (!puzzle) return;
    job.run(
      (helper) =>
        helper.ask("completions", [puzzle, isInsisted], (news) => {
          if ("total" in news) this.total = news.total;
          else job.show(news);
          this.show();
        }),
      (result) => {
        this.result = result;
        this.onSquares();
      },
    );
    this.show();
  }

  private show(): void {
    const { total, result, job } = this;
    const figure = total ? grouped(total) : job.isBusy ? "…" : "?";
    const noun = total === "1" ? " completion" : " completions";
    update(this.line, html("strong", { class: "answer" }, figure), html("span", {}, noun));
    this.offer.hidden = job.isBusy || result?.outcome === "done";
    this.insist.hidden = result?.outcome === "too-large";
    update(this.insist, total ? "Count for each square" : "Count anyway");
    if (result?.outcome === "too-large") {
      update(
        this.remark,
        "Too many to count in a browser. Place more pieces, and the count will follow.",
      );
    } else {
      const isForecast = result?.outcome === "long" && !total;
      update(
        this.remark,
        isForecast ? `A long count: very roughly ${duration(result.seconds)}.` : "",
      );
    }
  }
}
