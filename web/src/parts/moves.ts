// The path of an attack, for drawing and naming it. Whether a board is valid is the library's to say.
import type { Rules } from "../library/types";

export interface Move {
  kind: "line" | "diagonal" | "knight";
  /** In rows and columns. On a torus it may lead off the board. */
  down: number;
  across: number;
  wraps: boolean;
}

/** Every move that leads from one square to another: lines before jumps, and the direct ones first. */
export function movesBetween(
  from: number,
  to: number,
  { size, superqueens, torus }: Rules,
): Move[] {
  const laps = torus ? [0, -size, size] : [0];
  const [rows, columns] = [
    Math.floor(to / size) - Math.floor(from / size),
    (to % size) - (from % size),
  ];
  const moves = laps.flatMap((rowLap) =>
    laps.flatMap((columnLap): Move[] => {
      const way = {
        down: rows + rowLap,
        across: columns + columnLap,
        wraps: rowLap !== 0 || columnLap !== 0,
      };
      const [tall, wide] = [Math.abs(way.down), Math.abs(way.across)];
      if (rows * columns === 0) return way.wraps ? [] : [{ kind: "line", ...way }];
      if (tall === wide) return [{ kind: "diagonal", ...way }];
      return superqueens && tall * wide === 2 ? [{ kind: "knight", ...way }] : [];
    }),
  );
  // A diagonal of the torus leads there both ways round. The methods follow it across the side, not the top.
  const cost = ({ kind, wraps, down }: Move): number =>
    4 * Number(kind === "knight") + 2 * Number(wraps) + Number(down !== rows);
  return moves.sort((a, b) => cost(a) - cost(b));
}
