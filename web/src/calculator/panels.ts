// What the real machine hides: its program, its registers, and the board that it has in mind.
import type { Face } from "../library/types";
import { describeColumns, drawBoard, squaresOf } from "../parts/board";
import { type Control, markRow, scroller, tableHead } from "../parts/controls";
import { div, html, update } from "../parts/dom";

/** A copy of it is a listing that loads. */
export function listingPanel(): Control<Face> {
  const body = html("tbody");
  const head = tableHead("Step", "Code", "Key", "Comment");
  const element = scroller("Listing", html("table", { class: "listing program" }, head, body));
  let shown = "";

  function show({ program, position }: Face): void {
    const text = JSON.stringify(program);
    if (text !== shown) {
      const lines = program.map(({ code, step, comment }, index) => {
        const cells = [String(index).padStart(3, "0"), code, step, comment && `; ${comment}`];
        return html("tr", {}, ...cells.map((it) => html("td", {}, it)));
      });
      body.replaceChildren(...lines, html("tr", {}, html("td", { class: "end", colspan: 4 })));
      shown = text;
    }
    markRow(element, body.rows[position]);
  }
  return { element, show };
}

export function registersPanel(): Control<Face> {
  const element = html("dl", { class: "registers" });
  function show({ registers }: Face): void {
    if (element.children.length !== registers.length) {
      element.replaceChildren(
        ...registers.map(([name]) => html("div", {}, html("dt", {}, name), html("dd"))),
      );
    }
    element.querySelectorAll("dd").forEach((cell, index) => {
      const value = registers[index]?.[1] ?? "";
      update(cell, value || "–");
      cell.classList.toggle("idle", value === "" || value === "0");
    });
  }
  return { element, show };
}

export function boardPanel(): Control<Face> {
  const element = div("follower");
  let shown = "";
  function show({ board }: Face): void {
    const { size, columns, trial } = board ?? { size: 8, columns: [] };
    const key = JSON.stringify([size, columns, trial]);
    if (key === shown) return;
    shown = key;
    const ghost = trial === undefined ? undefined : size * columns.length + trial;
    const rings = ghost === undefined ? [] : [ghost];
    const scene = {
      size,
      queens: squaresOf(columns, size),
      ghost,
      rings,
      numbered: true,
      isSmall: true,
    };
    element.replaceChildren(drawBoard(scene, describeColumns(scene)));
  }
  return { element, show };
}
