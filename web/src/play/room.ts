import { survey } from "../library/module";
import type { Advice, Puzzle, Rules } from "../library/types";
import { Adviser } from "../parts/adviser";
import { button, card, checkbox, choice, enable, rulesPicker } from "../parts/controls";
import { div, html, update } from "../parts/dom";
import { History } from "../parts/history";
import { Playfield } from "../parts/playfield";
import { LARGEST, PLAY_SETTINGS, linkedPuzzle, puzzleLink } from "../parts/puzzle-link";
import type { Room } from "../parts/room";
import { clashLinks, verdictLine } from "../parts/standing";
import { pieceName, plural } from "../parts/words";
import { Counter } from "./counter";
import { boardBox } from "./paste";

type Tool = "queens" | "blocked";

const EMPTY: Puzzle = { size: 8, superqueens: false, torus: false, queens: [], blocked: [] };
const KEYS = new Map<string, Tool>([
  ["q", "queens"],
  ["b", "blocked"],
  ["x", "blocked"],
]);

const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const brief = (count: string): string => (count.length > 4 ? short.format(BigInt(count)) : count);

export function playRoom(onChange: () => void): Room {
  const history = new History(EMPTY, show);
  const current = (): Puzzle => history.present;
  let tool: Tool = "queens";
  /** The last change of size, while nothing else has been done since. */
  let resizing: { from: Puzzle; to?: Puzzle } | undefined;
  let isNew = true;

  const playfield = new Playfield({
    press: (square) => use(square, tool),
    rightClick: (square) => use(square, "blocked"),
    type: (square, key) => use(square, KEYS.get(key)),
  });
  const counter = new Counter(draw);
  const adviser = new Adviser(current, draw, follow);
  const paste = boardBox(current, change);
  const picker = rulesPicker(LARGEST, changeRules);
  const tools = choice<Tool>(
    "A click places",
    [
      ["queens", "A queen"],
      ["blocked", "A block"],
    ],
    (it) => (tool = it),
  );
  const [attacksLabel, showAttacks] = checkbox("Show attacked squares", true);
  const [countsLabel, showCounts] = checkbox("Show completions on each square", true);
  const clear = button("Clear", () => change({ ...current(), queens: [], blocked: [] }));
  const verdict = html("div");
  showAttacks.onchange = showCounts.onchange = draw;

  function change(next: Puzzle, gesture?: object): void {
    history.change(next, gesture);
    show();
  }

  /** A tool takes away its own mark, and replaces the other's. */
  function use(square: number, used?: Tool): void {
    if (!used) return;
    const without = (list: number[]): number[] => list.filter((it) => it !== square);
    const puzzle = current();
    const next = { ...puzzle, queens: without(puzzle.queens), blocked: without(puzzle.blocked) };
    if (!puzzle[used].includes(square)) next[used].push(square);
    change(next);
  }

  function follow({ place = -1, remove }: Advice): void {
    const queens = [...current().queens, place].filter((it) => it >= 0 && !remove.includes(it));
    change({ ...current(), queens });
  }

  /** Marks keep their row and column. Those that a smaller board has no room for return with a larger one. */
  function changeRules(rules: Partial<Rules>): void {
    if (resizing?.to !== current() || !rules.size) resizing = { from: current() };
    const { from } = resizing;
    const size = rules.size ?? from.size;
    const move = (list: number[]): number[] =>
      list.flatMap((square) => {
        const [row, column] = [Math.floor(square / from.size), square % from.size];
        return Math.max(row, column) < size ? [size * row + column] : [];
      });
    const next = { ...from, ...rules, queens: move(from.queens), blocked: move(from.blocked) };
    if (rules.size) resizing.to = next;
    change(next, resizing);
  }

  function show(): void {
    const puzzle = current();
    picker.show(puzzle);
    enable(clear, puzzle.queens.length + puzzle.blocked.length > 0);
    adviser.forget();
    counter.open(puzzle);
    paste.check();
    draw();
    onChange();
  }

  function draw(): void {
    const [puzzle, { marks }] = [current(), adviser];
    const surveyed = survey(puzzle);
    const counts = showCounts.checked ? counter.squares : new Map<number, string>();
    const shown = [...counts].filter(([square]) => !adviser.isAbout(square));
    const live = [...counts].filter(([, count]) => count !== "0");
    const most = Math.max(...live.map(([, count]) => Number(count)));
    const scene = {
      ...puzzle,
      ...marks,
      attacked: showAttacks.checked ? surveyed.attacked : [],
      links: clashLinks(surveyed),
      labels: new Map(shown.map(([square, count]) => [square, brief(count)])),
      heat: new Map(live.map(([square, count]) => [square, Number(count) / most])),
    };
    update(verdict, verdictLine(puzzle, surveyed));
    playfield.show(scene, (square) => {
      const [isQueen, count] = [puzzle.queens.includes(square), counts.get(square)];
      return [
        isQueen && pieceName(puzzle),
        puzzle.blocked.includes(square) && "blocked",
        surveyed.attacked[square] && (isQueen ? "in a clash" : showAttacks.checked && "attacked"),
        count && plural(count, "completion"),
        adviser.isAbout(square) && "hint",
      ];
    });
  }

  const keys = "Arrow keys move, Enter or Q places a queen, and B or a right click blocks.";
  const element = div(
    "columns",
    div("stack", playfield.element, html("p", { class: "note keys" }, keys)),
    div(
      "stack",
      html(
        "section",
        { class: "card", "aria-label": "Position" },
        html("div", { role: "status", class: "standing" }, counter.line, verdict),
        div("row actions", adviser.button, history.undo, history.redo, clear),
        adviser.element,
        counter.element,
      ),
      card("Setup", picker.element, tools.element, div("checks", attacksLabel, countsLabel)),
      paste.element,
    ),
  );
  return {
    title: "Play",
    heading: "Place the queens",
    lede: "One in every row, and no two in a column or on a diagonal. Each number says how many solutions still pass through its square.",
    element,
    settings: PLAY_SETTINGS,
    address: () => puzzleLink(current()),
    enter(settings) {
      const linked = settings.isEmpty ? current() : linkedPuzzle(settings);
      if (isNew) history.present = linked;
      isNew = false;
      change(linked);
    },
    leave() {
      counter.cancel();
      adviser.forget();
    },
  };
}
