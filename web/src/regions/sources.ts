// Where a region puzzle comes from: the generator, a blank board, or pasted text.
import type { RegionPuzzle } from "../library/types";
import { Settings } from "../parts/address";
import { button, card, field, sizeList } from "../parts/controls";
import { div, html, range } from "../parts/dom";
import { Job } from "../parts/job";
import { PasteBox } from "../parts/paste";
import { LARGEST, MAP_SETTINGS, linkedRegions } from "../parts/puzzle-link";
import { judgementLine } from "./judge";
import { blank, missingLetters } from "./marks";

const GRADES = ["beginner", "easy", "medium", "hard", "expert"];
const [SMALLEST, USUAL_SIZE, USUAL_GRADE] = [4, 8, "medium"];

type Take = (puzzle: RegionPuzzle) => void;

export class Maker {
  private readonly size = sizeList(range(LARGEST - SMALLEST + 1).map((it) => it + SMALLEST));
  private readonly grade = html("select", {}, ...GRADES.map((it) => html("option", {}, it)));
  readonly job: Job;
  readonly element: HTMLElement;

  constructor(
    private readonly take: Take,
    onEnd: () => void,
  ) {
    this.job = new Job("Making a puzzle", "Stop making", onEnd);
    this.size.onchange = () => this.offerGrades();
    this.choose(new Settings());
    const buttons = [
      button("New puzzle", () => this.make(), "primary"),
      button("Paint your own", () => take(this.blank)),
    ];
    const lists = div("row", field("Size", this.size), field("Grade", this.grade));
    this.element = card("Another puzzle", lists, div("row", ...buttons), this.job.element);
  }

  get blank(): RegionPuzzle {
    return blank(Number(this.size.value));
  }

  get settings(): Record<string, string> {
    return { n: this.size.value, grade: this.grade.value };
  }

  choose(link: Settings): void {
    const size = link.number("n", [SMALLEST, LARGEST], USUAL_SIZE);
    [this.grade.value, this.size.value] = [link.word("grade", GRADES, USUAL_GRADE), String(size)];
    this.offerGrades();
  }

  /** The smallest board has only two ways to hold its queens, and nothing hard to deduce. */
  private offerGrades(): void {
    const count = Number(this.size.value) > SMALLEST ? GRADES.length : GRADES.indexOf("hard");
    for (const option of this.grade.options) option.disabled = option.index >= count;
    this.grade.selectedIndex = Math.min(this.grade.selectedIndex, count - 1);
  }

  make(): void {
    const seed = Math.floor(Math.random() * 2 ** 32);
    this.job.run(
      (helper) => helper.ask("generate", [Number(this.size.value), this.grade.value, seed]),
      this.take,
    );
  }
}

const LABELS = {
  room: "regions",
  summary: "Paste a puzzle",
  label: "A letter, number or coloured square for each square’s region, or a link",
  placeholder: "AABBB\nCABDD\nCCCDD\nCCCEE\nCCCEE",
  action: "Read it",
};

export function puzzleBox(current: () => RegionPuzzle, take: Take): PasteBox {
  return new PasteBox(LABELS, async (source, helper) => {
    const puzzle =
      typeof source === "string"
        ? await helper.ask("readRegions", [source])
        : linkedRegions(new Settings(source, MAP_SETTINGS));
    take(puzzle);
    const judged =
      missingLetters(puzzle).length > 0 ? [] : [judgementLine(await helper.ask("judge", [puzzle]))];
    return {
      notes: [html("p", {}, `Read a puzzle of ${puzzle.size} × ${puzzle.size}.`), ...judged],
      holds: () => current().map === puzzle.map,
    };
  });
}
