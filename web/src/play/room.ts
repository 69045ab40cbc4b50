import { Helper } from "../library/helper";
import { survey } from "../library/module";
import type { Completions, Hint, Puzzle, Rules } from "../library/types";
import { RULE_SETTINGS, type Room, squaresText, writeAddress } from "../parts/address";
import {
  button,
  card,
  checkbox,
  choice,
  complainIn,
  enable,
  heading,
  rulesPicker,
  troubleLine,
} from "../parts/controls";
import { div, html, setText } from "../parts/dom";
import { grouped, plural, sentence, squareName } from "../parts/words";
import { pasteBox } from "./paste";
import { Squares, type Tool, type View } from "./squares";

const LARGEST = 32;
const EMPTY: Puzzle = { size: 8, superqueens: false, torus: false, queens: [], blocked: [] };

export function playRoom(): Room {
  const [counter, adviser] = [new Helper(), new Helper()];
  const [past, future]: [Puzzle[], Puzzle[]] = [[], []];
  let puzzle = EMPTY;
  let view: View;
  let tool: Tool = "queen";
  let isCounting = false;
  let isAdvising = false;
  let pendingDraw = 0;

  const squares = new Squares(use);
  const picker = rulesPicker(LARGEST, changeRules);
  const tools = choice<Tool>(
    "A click places",
    [
      ["queen", "A queen"],
      ["block", "A block"],
    ],
    (it) => (tool = it),
  );
  const [attacksLabel, showAttacks] = checkbox("Show attacked squares", true);
  const [countsLabel, showCounts] = checkbox("Show completions on each square", true);
  const undo = button("Undo", () => travel(past, future));
  const redo = button("Redo", () => travel(future, past));
  const clear = button("Clear", () => change({ ...puzzle, queens: [], blocked: [] }));
  const hint = button("Hint", () => (isAdvising ? adviser.cancel() : void advise()), "primary");
  const insist = button("", () => (isCounting ? counter.cancel() : void countCompletions(true)));
  const total = html("strong", { class: "answer" });
  const totalNoun = html("span");
  const verdict = html("p", { class: "verdict" });
  const advice = html("p", { class: "advice", role: "status" });
  const trouble = troubleLine();
  showAttacks.onchange = showCounts.onchange = draw;

  function change(next: Puzzle): void {
    if (JSON.stringify(next) === JSON.stringify(puzzle)) return;
    past.push(puzzle);
    future.length = 0;
    show(next);
  }

  function travel(from: Puzzle[], to: Puzzle[]): void {
    const next = from.pop();
    if (!next) return;
    to.push(puzzle);
    show(next);
  }

  /** A tool takes away its own mark, and replaces the other's. */
  function use(square: number, used = tool): void {
    const without = (list: number[]): number[] => list.filter((it) => it !== square);
    const next = { ...puzzle, queens: without(puzzle.queens), blocked: without(puzzle.blocked) };
    const list = used === "queen" ? "queens" : "blocked";
    if (!puzzle[list].includes(square)) next[list].push(square);
    change(next);
  }

  /** What still fits on a board of another size keeps its row and column. */
  function changeRules(rules: Partial<Rules>): void {
    const [old, size] = [puzzle.size, rules.size ?? puzzle.size];
    const move = (list: number[]): number[] =>
      list.flatMap((square) => {
        const [row, column] = [Math.floor(square / old), square % old];
        return Math.max(row, column) < size ? [size * row + column] : [];
      });
    change({ ...puzzle, ...rules, queens: move(puzzle.queens), blocked: move(puzzle.blocked) });
  }

  function show(next: Puzzle): void {
    puzzle = next;
    view = { puzzle, survey: survey(puzzle), showAttacks: true, counts: new Map() };
    const { size, queens, blocked } = puzzle;
    writeAddress("play", puzzle, {
      queens: squaresText(queens, size),
      blocked: squaresText(blocked, size),
    });
    picker.show(puzzle);
    enable(undo, past.length > 0);
    enable(redo, future.length > 0);
    enable(clear, queens.length + blocked.length > 0);
    adviser.cancel();
    advice.textContent = trouble.textContent = "";
    const { solved, fault, faults } = view.survey;
    const more = faults > 1 ? ` There are ${grouped(faults)} clashes in all.` : "";
    verdict.dataset.verdict = solved ? "solved" : fault ? "clash" : "open";
    if (solved) setText(verdict, "Solved. No piece attacks another.");
    else setText(verdict, fault ? sentence(fault) + more : `${queens.length} of ${size} placed.`);
    draw();
    void countCompletions(false);
  }

  function draw(): void {
    cancelAnimationFrame(pendingDraw);
    pendingDraw = 0;
    const counts = showCounts.checked ? view.counts : new Map<number, string>();
    squares.show({ ...view, showAttacks: showAttacks.checked, counts });
  }

  function hear({ square, count }: Completions): void {
    if (square === undefined) {
      setText(total, grouped(count));
      setText(totalNoun, count === "1" ? " completion" : " completions");
    } else {
      view.counts.set(square, count);
      pendingDraw ||= requestAnimationFrame(draw);
    }
  }

  async function countCompletions(insisted: boolean): Promise<void> {
    const counted = view;
    counter.cancel();
    setText(total, "…");
    [isCounting, insist.textContent, insist.hidden] = [true, "Stop counting", !insisted];
    const slow = setTimeout(() => (insist.hidden = false), 1000);
    const isComplete = await counter
      .ask("completions", [puzzle, insisted], hear)
      .catch(complainIn(trouble));
    clearTimeout(slow);
    if (counted !== view) return;
    const hasTotal = total.textContent !== "…";
    if (!hasTotal) [total.textContent, totalNoun.textContent] = ["?", " completions: a long count"];
    [isCounting, insist.hidden] = [false, isComplete === true];
    insist.textContent = hasTotal ? "Count for each square" : "Count anyway";
  }

  async function advise(): Promise<void> {
    [isAdvising, advice.textContent] = [true, ""];
    const slow = setTimeout(() => (hint.textContent = "Stop looking"), 300);
    const found = await adviser.ask("hint", [puzzle]).catch(complainIn(trouble));
    clearTimeout(slow);
    [isAdvising, hint.textContent] = [false, "Hint"];
    if (!found) return;
    advice.textContent = hintText(found, puzzle.size);
    if (!("square" in found)) return;
    view.hinted = found.square;
    draw();
    squares.focus(found.square);
  }

  const keys =
    "Arrow keys move, Enter or Q places a queen, and B or a right click blocks. The address bar holds the position.";
  const element = html(
    "div",
    {},
    heading(
      "h1",
      "Place the queens",
      "One in every row, and no two in a column or on a diagonal. Each number says how many solutions still pass through its square.",
    ),
    div(
      "columns",
      div("stack", squares.element, html("p", { class: "note keys" }, keys)),
      div(
        "stack",
        html(
          "section",
          { class: "card", "aria-label": "Position" },
          html(
            "div",
            { role: "status", class: "standing" },
            html("p", { class: "total" }, total, totalNoun),
            verdict,
          ),
          div("row", hint, undo, redo, clear, insist),
          advice,
          trouble,
        ),
        card("Setup", picker.element, tools.element, div("checks", attacksLabel, countsLabel)),
        pasteBox(() => puzzle, change),
      ),
    ),
  );
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!element.isConnected || event.target instanceof HTMLTextAreaElement) return;
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo).click();
  });

  let isNew = true;
  return {
    title: "Play",
    element,
    enter(settings) {
      settings.only(...RULE_SETTINGS, "queens", "blocked");
      const rules = settings.rules(LARGEST, EMPTY.size);
      const [queens, blocked] = [
        settings.squares("queens", rules.size),
        settings.squares("blocked", rules.size),
      ];
      const linked = settings.isEmpty ? puzzle : { ...rules, queens, blocked };
      if (isNew || JSON.stringify(linked) === JSON.stringify(puzzle)) show(linked);
      else change(linked);
      isNew = false;
    },
    leave() {
      counter.cancel();
      adviser.cancel();
    },
  };
}

function hintText(hint: Hint, size: number): string {
  const square = "square" in hint ? squareName(hint.square, size) : "";
  return {
    place: `Try ${square}.`,
    remove: `This leads nowhere. Take back the piece on ${square}.`,
    "remove-several": `This leads nowhere, and more than one piece must go. Start with ${square}.`,
    solved: "There is nothing left to do.",
    impossible: `This board has no room for ${plural(size, "piece")}, wherever they go. Change its size, rules or blocks.`,
  }[hint.advice];
}
