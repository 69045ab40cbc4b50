import { Helper } from "../library/helper";
import type { ColourClass } from "../library/types";
import { drawBoard } from "../parts/board";
import { complainIn, heading, troubleLine } from "../parts/controls";
import { div, html } from "../parts/dom";
import { squareName } from "../parts/words";

/** The colour split as a multiplication table: dark placements down, light ones across. */
export function colourSplit(): HTMLElement {
  const trouble = troubleLine();
  const lede =
    "The fastest method has no steps to watch, for it never sees a solution. It multiplies.";
  const element = html(
    "section",
    { class: "chapter" },
    heading("h2", "The colour split", lede),
    trouble,
  );
  new Helper().ask("colours", []).then((example) => {
    element.append(div("columns split", table(example), explanation(example)));
  }, complainIn(trouble));
  return element;
}

function table({ size, dark, light }: ColourClass): HTMLElement {
  const board = (queens: number[], what: string): SVGElement => {
    const squares = queens.toSorted((a, b) => a - b).map((it) => squareName(it, size));
    return drawBoard({ size, queens, white: light.flat() }, `${what}: ${squares.join("; ")}`);
  };
  const factor = (scope: string, name: string, queens: number[]): HTMLElement =>
    html("th", { scope }, board(queens, name), html("span", { "aria-hidden": "true" }, name));
  const [darkName, lightName] = [
    (i: number): string => `Dark ${"ABC".charAt(i)}`,
    (i: number): string => `Light ${i + 1}`,
  ];
  const corner = html("td", { class: "times" }, `${dark.length} × ${light.length}`);
  const head = html("tr", {}, corner, ...light.map((it, i) => factor("col", lightName(i), it)));
  const rows = dark.map((darkQueens, i) => {
    const products = light.map((lightQueens, j) =>
      html(
        "td",
        {},
        board([...darkQueens, ...lightQueens], "A solution"),
        html("span", {}, `${"ABC".charAt(i)} + ${j + 1}`),
      ),
    );
    return html("tr", {}, factor("row", darkName(i), darkQueens), ...products);
  });
  return html(
    "table",
    { class: "product", "aria-label": "Dark placements times light placements" },
    head,
    ...rows,
  );
}

function explanation({ size, dark, light }: ColourClass): HTMLElement {
  const lines = (line: (square: number) => number): string =>
    (dark[0] ?? [])
      .map((square) => line(square) + 1)
      .sort((a, b) => a - b)
      .join(", ");
  const [rows, columns] = [lines((it) => Math.floor(it / size)), lines((it) => it % size)];
  const point = (lead: string, text: string): HTMLElement =>
    html("li", {}, html("strong", {}, lead), ` ${text}`);
  return html(
    "ol",
    { class: "points" },
    point(
      "A diagonal has one colour.",
      "So a queen on a dark square and one on a light square can meet only in a row or a column.",
    ),
    point(
      "Share out the lines.",
      `Here the dark queens get rows ${rows} and columns ${columns}. The light ones get the rest. Now the colours cannot meet at all.`,
    ),
    point(
      "Multiply.",
      `Dark has ${dark.length} placements and light has ${light.length}, and every pair is a solution: ${dark.length * light.length} in all. On a large board, 100 of each are 10,000 solutions for the price of 200.`,
    ),
    point("Add up", "over every way to share out the lines, and that is the count."),
  );
}
