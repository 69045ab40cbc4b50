// How each method is introduced, and how a step of it is told and drawn.
import { survey } from "../library/module";
import type { Frame, Method, Rules } from "../library/types";
import { type Scene, squaresOf } from "../parts/board";
import { range } from "../parts/dom";
import { grouped, squareName } from "../parts/words";

export const METHOD_NAMES = ["bitmask", "permutations", "modulo", "chopping-block"] as const;

/** The slowest first. */
export const METHODS: Record<Method, { title: string; trial: string; idea: string }> = {
  permutations: {
    title: "Permutations",
    trial: "a whole board",
    idea: "Count through every Lehmer code, and test each board whole. A digit says how many unused columns to pass over.",
  },
  modulo: {
    title: "Modulo",
    trial: "a square tested",
    idea: "Each square is one number. Two squares can share a line only if their difference leaves no remainder; the last digits then decide.",
  },
  "chopping-block": {
    title: "Chopping block",
    trial: "a square tested",
    idea: "The queens are the digits of one number. Chop them off a copy, one by one: digit k attacks if it is 0 or k columns away.",
  },
  bitmask: {
    title: "Bitmask",
    trial: "a queen placed",
    idea: "Three masks hold the attacked squares of the next row. Going down a row shifts the diagonals by one bit.",
  },
};

export function narrate(
  { event, square, with: other = 0, columns, counters }: Frame,
  size: number,
): string {
  const place = square ? squareName(size * square[0] + square[1], size) : "";
  const board = columns.map((column) => column + 1).join(" ");
  return {
    permutation: `Set up ${board}.`,
    try: `Try ${place}.`,
    compare: `Compare ${place} with the queen in row ${other + 1}.`,
    clash: `Clash: the queen in row ${other + 1} attacks ${place}.`,
    place: `Place a queen on ${place}.`,
    "take-back": `Take back the queen on ${place}.`,
    found: `Solution ${grouped(counters.solutions)}: ${board}.`,
    other: "",
  }[event];
}

export function sceneOf(frame: Frame, rules: Rules): Scene {
  const { size } = rules;
  const queens = squaresOf(frame.columns, size);
  const square = frame.square && size * frame.square[0] + frame.square[1];
  const other = frame.with === undefined ? undefined : queens[frame.with];
  const scene: Scene = { ...rules, queens, ring: square };
  if (square === undefined) return scene;
  if (frame.event !== "take-back" && !queens.includes(square)) scene.ghost = square;
  if (other !== undefined) {
    scene.links = [
      { squares: [other, square], kind: frame.event === "clash" ? "clash" : "compare" },
    ];
  }
  return scene;
}

/** The same, with what only a large board has room for. */
export function fullSceneOf(frame: Frame, rules: Rules): Scene {
  const [scene, { state }, { size }] = [sceneOf(frame, rules), frame, rules];
  scene.numbered = true;
  if (frame.columns.length < size) {
    const { attacked } = survey({ ...rules, queens: scene.queens, blocked: [] });
    // The filled rows are all attacked, and marking them would only be noise.
    scene.attacked = attacked.fill(false, 0, size * frame.columns.length);
  }
  if (state?.method === "modulo") {
    const number = (square: number): number =>
      state.base * Math.floor(square / size) + (square % size);
    scene.labels = new Map(range(size * size).map((square) => [square, String(number(square))]));
  }
  return scene;
}
