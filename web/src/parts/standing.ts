// How a board in play stands: its verdict in words, and its clashes for the picture.
import type { Puzzle, Survey } from "../library/types";
import type { Link } from "./board";
import { html } from "./dom";
import { movesBetween } from "./moves";
import { grouped, sentence } from "./words";

export function verdictLine(
  puzzle: Puzzle,
  { solved, fault, faults, clashes }: Survey,
): HTMLElement {
  const line = (verdict: string, text: string): HTMLElement =>
    html("p", { class: "verdict", "data-verdict": verdict }, text);
  if (solved) return line("solved", "Solved. No piece attacks another.");
  if (!fault) return line("open", `${puzzle.queens.length} of ${puzzle.size} placed.`);
  const first = fault.includes(" attacks ") ? clashes[0] : undefined;
  const wraps = first && movesBetween(...first.squares, puzzle)[0]?.wraps;
  const more = faults > 1 ? ` There are ${grouped(faults)} faults in all.` : "";
  return line("clash", sentence(fault + (wraps ? ", across the edge" : "")) + more);
}

export function clashLinks({ clashes }: Survey): Link[] {
  return clashes.map(({ squares, line }) => ({
    squares,
    kind: line === "region" ? "region" : "clash",
  }));
}
