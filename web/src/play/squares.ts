// The board that is played on: a picture, under a grid of clear buttons.
import type { Puzzle, Survey } from "../library/types";
import { type Link, drawBoard, frameShare } from "../parts/board";
import { div, html, range } from "../parts/dom";
import { buttonGrid } from "../parts/grid";
import { plural, squareName } from "../parts/words";

export type Tool = "queen" | "block";

export interface View {
  puzzle: Puzzle;
  survey: Survey;
  showAttacks: boolean;
  /** The completions through each open square, as far as they are known. */
  counts: Map<number, string>;
  hinted?: number;
}

const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const KEYS = new Map<string, Tool>([
  ["q", "queen"],
  ["b", "block"],
  ["x", "block"],
]);

export class Squares {
  private readonly picture = html("div");
  private readonly overlay = div("overlay");
  private buttons: HTMLButtonElement[] = [];
  readonly element = div("playfield", this.picture, this.overlay);

  /** With no tool, the chosen one is meant. */
  constructor(private readonly onUse: (square: number, tool?: Tool) => void) {
    const share = frameShare(true);
    this.overlay.style.inset = `${(100 * share) / (1 + 2 * share)}%`;
  }

  focus(square: number): void {
    this.buttons[square]?.focus();
  }

  show(view: View): void {
    const { puzzle, survey, counts, hinted } = view;
    if (this.buttons.length !== puzzle.size ** 2) this.build(puzzle.size);
    const live = [...counts].filter(([, count]) => count !== "0");
    const most = Math.max(...live.map(([, count]) => Number(count)));
    const brief = (count: string): string =>
      count.length > 4 ? short.format(BigInt(count)) : count;
    const scene = {
      ...puzzle,
      numbered: true,
      attacked: view.showAttacks ? survey.attacked : [],
      links: survey.clashes.map(({ squares }): Link => ({ squares, kind: "clash" })),
      labels: new Map(
        [...counts].filter(([it]) => it !== hinted).map(([it, count]) => [it, brief(count)]),
      ),
      heat: new Map(live.map(([square, count]) => [square, Number(count) / most])),
      ring: hinted,
      ghost: hinted !== undefined && !puzzle.queens.includes(hinted) ? hinted : undefined,
    };
    this.picture.replaceChildren(drawBoard(scene));
    this.buttons.forEach((button, square) => {
      const name = describe(square, view);
      if (button.title !== name) button.ariaLabel = button.title = name;
    });
  }

  private build(size: number): void {
    const hadFocus = this.overlay.contains(document.activeElement);
    this.buttons = range(size * size).map((square) => {
      const button = html("button", { type: "button" });
      button.onclick = () => this.onUse(square);
      button.oncontextmenu = (event) => {
        event.preventDefault();
        this.onUse(square, "block");
      };
      button.onkeydown = ({ key, ctrlKey, metaKey, altKey }) => {
        const tool = KEYS.get(key.toLowerCase());
        if (tool && !ctrlKey && !metaKey && !altKey) this.onUse(square, tool);
      };
      return button;
    });
    this.overlay.replaceChildren(buttonGrid("Board", size, this.buttons));
    if (hadFocus) this.focus(0);
  }
}

function describe(square: number, { puzzle, survey, counts, hinted, showAttacks }: View): string {
  const [isQueen, count] = [puzzle.queens.includes(square), counts.get(square)];
  const facts = [
    squareName(square, puzzle.size),
    isQueen && (puzzle.superqueens ? "superqueen" : "queen"),
    puzzle.blocked.includes(square) && "blocked",
    survey.attacked[square] && (isQueen ? "in a clash" : showAttacks && "attacked"),
    count && plural(count, "completion"),
    square === hinted && "hint",
  ];
  return facts.filter(Boolean).join(", ");
}
