import type { Judgement, RegionPuzzle } from "../library/types";
import { type Scene, squaresOf } from "../parts/board";
import { div, html, update } from "../parts/dom";
import { isSame } from "../parts/history";
import { Job } from "../parts/job";
import { missingLetters, unmarked } from "./marks";

export function judgementLine({ solutions, grade }: Judgement): HTMLElement {
  const texts = [
    "This puzzle has no solution.",
    `This puzzle has exactly one solution.${grade ? ` Its grade is ${grade}.` : ""}`,
    "This puzzle has more than one solution.",
  ];
  return html(
    "p",
    { class: "judgement", "data-solutions": solutions.length },
    texts[solutions.length] ?? "",
  );
}

/** Says whether the regions have one solution. */
export class Judge {
  private puzzle?: RegionPuzzle;
  private solutions: number[][] = [];
  private readonly job = new Job("Checking the puzzle", "Stop checking");
  private readonly line = html("div", { role: "status" });
  readonly element = div("job", this.line, this.job.element);

  constructor(private readonly onJudged: () => void) {}

  /** Two solutions, the second in white, where there are so many. A single one is not given away. */
  get rivals(): Pick<Scene, "queens" | "white"> {
    const [first = [], second] = this.solutions.map((it) => squaresOf(it, it.length));
    const white = second?.filter((it) => !first.includes(it));
    return white ? { queens: [...first, ...white], white } : { queens: [] };
  }

  open(marked: RegionPuzzle): void {
    const puzzle = unmarked(marked);
    if (isSame(puzzle, this.puzzle)) return;
    [this.puzzle, this.solutions] = [puzzle, []];
    const missing = missingLetters(puzzle);
    this.job.cancel();
    update(
      this.line,
      html(
        "p",
        { class: "judgement" },
        missing.length > 0 ? `Still to paint: ${missing.join(", ")}.` : "",
      ),
    );
    if (missing.length > 0) return;
    this.job.run(
      (helper) => helper.ask("judge", [puzzle]),
      (judgement) => {
        this.solutions = judgement.solutions;
        update(this.line, judgementLine(judgement));
        this.onJudged();
      },
    );
  }
}
