// One way to share out the lines: the board that it leaves each colour, and the product of their placements.
import { placements } from "../../library/module";
import { type Scene, drawBoard } from "../../parts/board";
import { note } from "../../parts/controls";
import { type Child, div, html, range } from "../../parts/dom";
import { numbers, plural, squareName } from "../../parts/words";

/** The lines of the dark queens. The light ones have the others. */
export interface Way {
  rows: number[];
  columns: number[];
}

interface Colour {
  /** The squares that it may use. */
  area: number[];
  placements: number[][];
}

export interface WayPictures {
  board: SVGElement;
  outcome: Child[];
  galleries: HTMLElement[];
}

export function drawWay(size: number, { rows, columns }: Way): WayPictures {
  const others = (lines: number[]): number[] => range(size).filter((it) => !lines.includes(it));
  const [dark, light] = [
    colour(size, rows, columns, true),
    colour(size, others(rows), others(columns), false),
  ];
  const count = dark.placements.length * light.placements.length;
  const draw = (queens: number[], look: number[], what: string, isSmall = true): SVGElement => {
    const scene: Scene = {
      size,
      queens,
      look,
      isSmall,
      white: light.area,
      numbered: true,
      hasDarkCorner: true,
    };
    const squares = queens.toSorted((a, b) => a - b).map((it) => squareName(it, size));
    return drawBoard(scene, `${what}: ${squares.join("; ") || "no queens"}`);
  };
  const figure = (caption: string, board: SVGElement): HTMLElement =>
    html("figure", {}, board, html("figcaption", {}, caption));
  const factors = (name: string, { area, placements }: Colour): HTMLElement =>
    gallery(
      `${name}: ${plural(placements.length, "placement")}`,
      placements.map((it, index) =>
        figure(`${name} ${index + 1}`, draw(it, area, `${name} ${index + 1}`)),
      ),
      "Its squares cannot hold a queen for each of its rows and columns without a clash.",
    );
  const solutions = dark.placements.flatMap((darkQueens, i) =>
    light.placements.map((lightQueens, j) => {
      const queens = [...darkQueens, ...lightQueens].sort((a, b) => a - b);
      const caption = `Dark ${i + 1} + light ${j + 1}\n${numbers(queens.map((it) => it % size))}`;
      return figure(caption, draw(queens, [], "A solution"));
    }),
  );

  const first = [...(dark.placements[0] ?? []), ...(light.placements[0] ?? [])];
  const board = draw(
    first,
    [...dark.area, ...light.area],
    "The first placement of each colour",
    false,
  );
  if (rows.length !== columns.length) {
    const lines = `${plural(rows.length, "row")} and ${plural(columns.length, "column")}`;
    return {
      board,
      outcome: [`Dark has ${lines}. Each queen needs one of each, so choose as many of both.`],
      galleries: [],
    };
  }
  const product = `${dark.placements.length} dark × ${light.placements.length} light = ${plural(count, "solution")}`;
  const galleries = [
    factors("Dark", dark),
    factors("Light", light),
    gallery(`Together: ${plural(count, "solution")}`, solutions),
  ];
  return { board, outcome: [html("strong", {}, product)], galleries };
}

function colour(size: number, rows: number[], columns: number[], isDark: boolean): Colour {
  const area = rows.flatMap((row) =>
    columns
      .filter((column) => ((row + column) % 2 === 0) === isDark)
      .map((column) => size * row + column),
  );
  return { area, placements: placements(size, rows, columns, isDark) };
}

function gallery(title: string, figures: HTMLElement[], none = "There is none."): HTMLElement {
  const content = figures.length > 0 ? div("gallery", ...figures) : note(none);
  return html("section", { class: "card" }, html("h2", {}, title), content);
}
