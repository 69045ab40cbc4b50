// Every board on the page. Each mark has a shape of its own, so none depends on its colour.
import { range, svg } from "./dom";
import { piece } from "./pieces";

const SIDE = 100;

export interface Link {
  squares: [number, number];
  kind: "clash" | "compare";
}

export interface Scene {
  size: number;
  queens: number[];
  superqueens?: boolean;
  /** The numbers of the rows and columns, on the frame. */
  numbered?: boolean;
  blocked?: number[];
  attacked?: boolean[];
  /** A pale piece: on trial, or suggested. */
  ghost?: number;
  ring?: number;
  /** Queens that are drawn white. */
  white?: number[];
  links?: Link[];
  /** Text on a square, or on its piece. */
  labels?: Map<number, string>;
  /** How strongly to light a square, from 0 to 1. */
  heat?: Map<number, number>;
}

/** The frame's width, as a share of the squares' width. */
export const frameShare = (numbered?: boolean): number => (numbered ? 0.05 : 0.02);

/** A board of one queen a row, as squares. */
export function squaresOf(columns: number[], size: number): number[] {
  return columns.map((column, row) => size * row + column);
}

/** Without a description the picture is hidden from screen readers. */
export function drawBoard(scene: Scene, description?: string): SVGElement {
  const { size, queens, blocked = [], attacked = [], links = [], superqueens = false } = scene;
  const [width, frame] = [size * SIDE, size * SIDE * frameShare(scene.numbered)];
  const corner = (square: number): [number, number] => [
    (square % size) * SIDE,
    Math.floor(square / size) * SIDE,
  ];
  const at = (square: number, mark: SVGElement): SVGElement =>
    svg("g", { transform: `translate(${corner(square).join(" ")})` }, mark);
  const stamp = (className: string, squares: number[], shape: string): SVGElement =>
    svg("path", {
      class: className,
      d: squares.map((it) => `M${corner(it).join(" ")}${shape}`).join(""),
    });

  const all = range(size * size);
  const taken = new Set([...queens, ...blocked, scene.ghost]);
  const labels = scene.labels ?? new Map<number, string>();
  const clashing = links.filter(({ kind }) => kind === "clash").flatMap(({ squares }) => squares);
  const full = `h${SIDE}v${SIDE}h-${SIDE}z`;
  const outer = width + 2 * frame;
  const picture = svg(
    "svg",
    {
      class: "board",
      viewBox: `${-frame} ${-frame} ${outer} ${outer}`,
      ...(description ? { role: "img", "aria-label": description } : { "aria-hidden": "true" }),
    },
    svg("rect", {
      class: "frame",
      x: -frame,
      y: -frame,
      width: outer,
      height: outer,
      rx: width / 45,
    }),
    svg("rect", { class: "light", width, height: width }),
    stamp(
      "dark",
      all.filter((it) => (Math.floor(it / size) + (it % size)) % 2 === 1),
      full,
    ),
    ...[...(scene.heat ?? [])].map(([square, heat]) => at(square, glow(heat))),
    stamp(
      "shade",
      all.filter((it) => attacked[it] && !queens.includes(it)),
      full,
    ),
    stamp(
      "dot",
      all.filter((it) => attacked[it] && !taken.has(it) && !labels.has(it)),
      "m50 50h0",
    ),
    stamp("wall", blocked, full),
    stamp("cross", blocked, "m30 30l40 40m0-40l-40 40"),
    stamp("alarm", clashing, full),
    ...links.map(({ squares, kind }) => {
      const [from, to] = squares.map((square) =>
        corner(square)
          .map((it) => it + SIDE / 2)
          .join(" "),
      );
      return svg("path", { class: `link ${kind}`, d: `M${from ?? ""}L${to ?? ""}` });
    }),
    ...queens.map((square) =>
      at(square, piece(superqueens, scene.white?.includes(square) ? "piece white" : "piece")),
    ),
  );
  if (scene.ghost !== undefined) picture.append(at(scene.ghost, piece(superqueens, "piece ghost")));
  if (scene.ring !== undefined) {
    picture.append(
      at(scene.ring, svg("rect", { class: "ring", x: 4, y: 4, width: 92, height: 92, rx: 10 })),
    );
  }
  for (const [square, text] of labels) picture.append(at(square, label(text, taken.has(square))));
  if (scene.numbered) picture.append(...range(size).flatMap((line) => lineNumbers(line, frame)));
  return picture;
}

function glow(heat: number): SVGElement {
  const fill = `hsl(42 100% ${Math.round(91 - 30 * heat)}%)`;
  return svg("rect", { class: "heat", x: 10, y: 10, width: 80, height: 80, rx: 16, fill });
}

function label(text: string, isOnPiece: boolean): SVGElement {
  const place = isOnPiece
    ? { class: "label on-piece", x: 50, y: 58, "font-size": 24 }
    : { class: "label", x: 50, y: 50, "font-size": text.length > 3 ? 25 : 32 };
  return svg("text", place, text);
}

function lineNumbers(line: number, frame: number): SVGElement[] {
  const [along, across] = [(line + 0.5) * SIDE, -frame / 2];
  const look = { class: "line-number", "font-size": Math.min(frame * 0.55, 62) };
  const text = String(line + 1);
  return [
    svg("text", { ...look, x: along, y: across }, text),
    svg("text", { ...look, x: across, y: along }, text),
  ];
}
