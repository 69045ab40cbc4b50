import type { Product, Rules } from "../../library/types";
import type { Settings } from "../../parts/address";
import { button, note, toggles } from "../../parts/controls";
import { div, html, range, update } from "../../parts/dom";
import { Job } from "../../parts/job";
import { numbers } from "../../parts/words";
import type { Topic } from "../topic";
import { Sum, wayOf } from "./sum";
import { type Way, drawWay } from "./way";

const POINTS = {
  "A diagonal has one colour.":
    "So a queen on a dark square and one on a light square can meet only in a row or a column.",
  "Share out the lines.":
    "Give the dark queens some rows and columns, and the light ones the rest. Now the colours cannot meet at all.",
  "Multiply.":
    "Every dark placement goes with every light one. On a large board, 100 of each are 10,000 solutions for the price of 200.",
  "Add up":
    "over every way to share out the lines. Each solution belongs to just one, so that is the count.",
};

export function coloursTopic(onChange: () => void, useQueens: () => void): Topic {
  let size = 0;
  /** Until one is chosen, it is the best example that the board has. */
  let chosen: Way | undefined;
  let example: Way = { rows: [], columns: [] };
  let applies = true;
  const way = (): Way => chosen ?? example;

  const job = new Job("Multiplying");
  const sum = new Sum(choose);
  const rows = toggles("Rows for the dark queens", (lines) => choose({ ...way(), rows: lines }));
  const columns = toggles("Columns for the dark queens", (lines) =>
    choose({ ...way(), columns: lines }),
  );
  const [board, galleries] = [html("div"), div("galleries")];
  const outcome = html("p", { class: "story", role: "status" });
  const points = Object.entries(POINTS).map(([lead, text]) =>
    html("li", {}, html("strong", {}, lead), ` ${text}`),
  );
  const key = note(
    "The dark squares are green, and have black queens. The light ones are cream, and have white queens. This way leaves out the grey ones.",
  );
  const lesson = div(
    "stack colours",
    div(
      "columns",
      div("picture", board, job.element),
      div(
        "stack",
        html(
          "section",
          { class: "card", "aria-label": "The way" },
          rows.element,
          columns.element,
          outcome,
          sum.buttons,
          key,
        ),
        html("ol", { class: "points" }, ...points),
      ),
    ),
    sum.element,
    galleries,
  );
  const why = html("p");
  const refusal = html(
    "section",
    { class: "card" },
    html("h2", {}, "The colour split does not apply"),
    why,
    div("row", button("Use queens on a flat board", useQueens)),
  );

  function choose(picked: Way | undefined): void {
    chosen = picked;
    const pictures = drawWay(size, way());
    rows.show([size, way().rows]);
    columns.show([size, way().columns]);
    board.replaceChildren(pictures.board);
    update(outcome, ...pictures.outcome);
    galleries.replaceChildren(...pictures.galleries);
    sum.mark(way());
    onChange();
  }

  function multiply(rules: Rules): void {
    const everyOther = range(size).filter((it) => it % 2 === 0);
    example = { rows: everyOther, columns: everyOther };
    sum.fill([]);
    job.run(
      (helper) =>
        Promise.all([helper.ask("products", [size]), helper.ask("outline", [rules, "bitmask"])]),
      ([products, { found }]) => {
        const richness = ({ state }: Product): number =>
          (state.dark + 1) * (state.light + 1) - Math.abs(state.dark - state.light);
        const [best] = products.toSorted((a, b) => richness(b) - richness(a));
        if (best) example = wayOf(best);
        sum.fill(products, found.length);
        choose(chosen);
      },
    );
  }

  return {
    title: "Colour split",
    largest: 11,
    methods: new Map([["colours", "Colour split"]]),
    element: html("div", {}, refusal, lesson),
    settings(): Record<string, string> {
      if (!applies || (!chosen && job.isBusy)) return {};
      return {
        rows: numbers(way().rows, ",") || "none",
        columns: numbers(way().columns, ",") || "none",
      };
    },
    open(rules, _, link) {
      const next = link ? linkedWay(link, rules.size) : size === rules.size ? chosen : undefined;
      const reason = obstacle(rules);
      [size, applies] = [rules.size, reason === ""];
      [refusal.hidden, lesson.hidden, why.textContent] = [applies, !applies, reason];
      if (applies) multiply(rules);
      else job.cancel();
      choose(next);
    },
  };
}

function linkedWay(link: Settings, size: number): Way | undefined {
  const lines = (name: string): number[] =>
    link.text(name) === "none" ? [] : link.lines(name, size);
  return link.text("rows") || link.text("columns")
    ? { rows: lines("rows"), columns: lines("columns") }
    : undefined;
}

function obstacle({ size, superqueens, torus }: Rules): string {
  if (superqueens)
    return "A knight’s move changes colour, so a dark superqueen can attack a light one even when they share no row or column. Not every pair of placements is a solution, and they cannot be multiplied.";
  if (!torus) return "";
  return size % 2 === 1
    ? "On a torus of odd size, a diagonal changes colour where it crosses the edge. So a dark queen can attack a light one even when they share no row or column."
    : "On a torus of even size the diagonals keep their colours, but there is nothing to count: Pólya proved in 1918 that it has no solution.";
}
