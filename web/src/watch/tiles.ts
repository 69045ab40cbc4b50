// What a method itself holds, as a small table. Its rows are the same at every step, so that it keeps still.
import { type Child, html } from "../parts/dom";

export type Row = [name: string, cells: Child[]];

const TAGS = { plain: "span", marked: "mark", unused: "s" } as const;

/** A marked tile is filled, where a plain one is hollow. */
export function tile(text: number | string, look: keyof typeof TAGS = "plain"): HTMLElement {
  return html(TAGS[look], { class: "tile" }, `${text} `);
}

export const markedIf = (isMarked: boolean): "marked" | "plain" => (isMarked ? "marked" : "plain");
export const word = (text: string): HTMLElement => html("span", { class: "word" }, `${text} `);

export function drawRows(rows: Row[]): HTMLElement {
  const parts = rows.flatMap(([name, cells]) => [
    html("dt", {}, name),
    html("dd", {}, ...(cells.length > 0 ? cells : [tile("–")])),
  ]);
  return html("dl", { class: "state" }, ...parts);
}
