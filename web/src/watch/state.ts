// What a method itself holds, as a small table. Its rows are the same at every step, so that it keeps still.
import type { Frame, MethodState } from "../library/types";
import { type Child, html, range } from "../parts/dom";

type Row = [name: string, cells: Child[]];
type Of<Name> = Extract<MethodState, { method: Name }>;

/** A marked tile is filled, where a plain one is hollow. */
function tile(text: number | string, look: "plain" | "marked" | "chopped" = "plain"): HTMLElement {
  return html(
    look === "marked" ? "mark" : look === "chopped" ? "s" : "span",
    { class: "tile" },
    `${text} `,
  );
}

const word = (text: string): HTMLElement => html("span", { class: "word" }, text);

function permutations(
  { code }: Of<"permutations">,
  { columns, square, with: other }: Frame,
): Row[] {
  const look = (row: number): "marked" | "plain" =>
    row === square?.[0] || row === other ? "marked" : "plain";
  return [
    ["Lehmer code", code.map((digit) => tile(digit))],
    ["Columns", columns.map((column, row) => tile(column + 1, look(row)))],
  ];
}

function modulo({ base, queens, difference, remainders }: Of<"modulo">, frame: Frame): Row[] {
  const queen = frame.with === undefined ? undefined : queens[frame.with];
  const isKnown = queen !== undefined && difference !== undefined;
  const lines = ["diagonal ╱", "column", "diagonal ╲"].map((line, index): Row => {
    const remainder = remainders?.[index];
    const value =
      remainder === undefined ? tile("–") : tile(remainder, remainder === 0 ? "marked" : "plain");
    return [`mod ${base - 1 + index}`, [value, word(line)]];
  });
  return [
    ["Queens", queens.map((number) => tile(number, number === queen ? "marked" : "plain"))],
    [
      "Difference",
      isKnown ? [tile(difference), word(`= ${queen + difference} − ${queen}`)] : [tile("–")],
    ],
    ...lines,
  ];
}

function choppingBlock({ base, queens, block }: Of<"chopping-block">, { square }: Frame): Row[] {
  const digits = (number: string): string[] =>
    number === "0" ? [] : BigInt(number).toString(base).toUpperCase().split("");
  const [all, left] = [digits(queens), digits(block ?? "0").length];
  const isChopping = block !== undefined && square !== undefined;
  const onBlock = all.map((digit, index) =>
    tile(digit, index < left ? "plain" : index === left ? "marked" : "chopped"),
  );
  const chops = all.length - left;
  return [
    [
      base === 10 ? "The number" : `Base ${base}`,
      all.length > 0 ? all.map((digit) => tile(digit)) : [tile(0)],
    ],
    ["The block", isChopping ? onBlock : []],
    [
      "On trial",
      isChopping
        ? [
            tile((square[1] + 1).toString(base).toUpperCase()),
            word(chops > 0 ? `k = ${chops}` : ""),
          ]
        : [],
    ],
  ];
}

function bitmask(state: Of<"bitmask">, size: number): Row[] {
  const bits = (mask: number): Child[] =>
    range(size).map((bit) => ((mask >> bit) & 1 ? tile(1, "marked") : tile(0)));
  return [
    ["Columns", bits(state.columns)],
    ["Leftward", bits(state.leftward)],
    ["Rightward", bits(state.rightward)],
    ["Free, untried", bits(state.free)],
  ];
}

function rowsOf(frame: Frame, size: number): Row[] {
  switch (frame.state?.method) {
    case "permutations":
      return permutations(frame.state, frame);
    case "modulo":
      return modulo(frame.state, frame);
    case "chopping-block":
      return choppingBlock(frame.state, frame);
    case "bitmask":
      return bitmask(frame.state, size);
    case undefined:
      return [];
  }
}

export function drawState(frame: Frame, size: number): HTMLElement {
  const rows = rowsOf(frame, size).flatMap(([name, cells]) => [
    html("dt", {}, name),
    html("dd", {}, ...cells),
  ]);
  return html("dl", { class: "state" }, ...rows);
}
