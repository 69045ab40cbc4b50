// What the real machine hides: its program, its registers, and the board that it has in mind.
import type { Face } from "../library/types";
import { drawBoard, squaresOf } from "../parts/board";
import type { Control } from "../parts/controls";
import { div, html, setText } from "../parts/dom";

export function listingPanel(): Control<Face> {
  const body = html("tbody");
  const titles = ["Step", "Code", "Key", "Comment"].map((it) => html("th", { scope: "col" }, it));
  const table = html(
    "table",
    { class: "listing" },
    html("thead", {}, html("tr", {}, ...titles)),
    body,
  );
  const element = html(
    "div",
    { class: "scroller program", tabindex: 0, role: "group", "aria-label": "Listing" },
    table,
  );
  let shown = "";
  let current: HTMLTableRowElement | undefined;

  function show({ program, position }: Face): void {
    const text = JSON.stringify(program);
    if (text !== shown) {
      const lines = [...program, { code: "", step: "", comment: "the end" }].map(
        ({ code, step, comment }, index) => {
          const cells = [String(index).padStart(3, "0"), code, step, comment ?? ""];
          return html("tr", {}, ...cells.map((it) => html("td", {}, it)));
        },
      );
      body.replaceChildren(...lines);
      shown = text;
    }
    const row = body.rows[position];
    if (!row || row === current) return;
    current?.removeAttribute("aria-current");
    (current = row).ariaCurrent = "step";
    // Not scrollIntoView, which would drag the whole page along.
    const top = row.offsetTop - element.scrollTop;
    if (top < row.offsetHeight || top > element.clientHeight - row.offsetHeight) {
      element.scrollTop = row.offsetTop - element.clientHeight / 2;
    }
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
      setText(cell, value || "–");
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
    const name =
      columns.length > 0
        ? `Queens in columns ${columns.map((it) => it + 1).join(", ")}`
        : "An empty board";
    element.replaceChildren(
      drawBoard(
        { size, queens: squaresOf(columns, size), ghost, ring: ghost, numbered: true },
        name,
      ),
    );
  }
  return { element, show };
}
