// How regions are named and coloured. A map has a letter for each square.
import { range } from "./dom";

/** The library's names, in its order. */
export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234679".split("");

/** Paul Tol's light and pale schemes, as in the library's pictures. */
// prettier-ignore
const COLOURS = [
  "#77aadd", "#ee8866", "#eedd88", "#ffaabb", "#99ddff", "#44bb99", "#bbcc33",
  "#c8a8e0", "#dddddd", "#bbccee", "#ccddaa", "#ffcccc", "#eeeebb", "#cceeff",
];

export function colourOf(letter: string): string {
  const index = LETTERS.indexOf(letter);
  return COLOURS[index] ?? `hsl(${(index * 137.5) % 360} 60% ${68 + 8 * (index % 3)}%)`;
}

/** The first square of each connected piece of each region. */
export function firstSquares(map: string, size: number): number[] {
  const unseen = new Set(range(map.length));
  const flood = (square: number, letter: string): void => {
    if (map[square] !== letter || !unseen.delete(square)) return;
    const sideways = [
      square % size > 0 ? square - 1 : -1,
      (square + 1) % size > 0 ? square + 1 : -1,
    ];
    for (const next of [square - size, square + size, ...sideways]) flood(next, letter);
  };
  return range(map.length).filter((square) => {
    const isFirst = unseen.has(square);
    flood(square, map.charAt(square));
    return isFirst;
  });
}
