import type { Product } from "../../library/types";
import { button, enable, markRow, note, scroller, tableHead } from "../../parts/controls";
import { div, html, update } from "../../parts/dom";
import { isSame } from "../../parts/same";
import { grouped, numbers, plural } from "../../parts/words";
import type { Way } from "./way";

export const wayOf = (product: Product): Way => ({
  rows: product.dark_rows,
  columns: product.dark_columns,
});

/** Every way that has solutions, with the running total of their products. */
export class Sum {
  private products: Product[] = [];
  private index = -1;
  private readonly body = html("tbody");
  private readonly total = note();
  private readonly previous = button("Previous way", () => this.choose(this.index - 1), "repeats");
  private readonly next = button("Next way", () => this.choose(this.index + 1), "repeats");
  private readonly box = scroller(
    "The ways that have solutions",
    html(
      "table",
      { class: "listing ways" },
      tableHead("Dark rows", "Dark columns", "Product", "Total"),
      this.body,
    ),
  );
  readonly buttons = div("row", this.previous, this.next);
  readonly element = html(
    "section",
    { class: "card" },
    html("h2", {}, "Add them up"),
    this.box,
    this.total,
  );

  constructor(private readonly onChoose: (way: Way) => void) {}

  /** `count` is what a search finds, and is not known while the products are awaited. */
  fill(products: Product[], count?: number): void {
    const rows = (this.products = products).map(({ dark_rows, dark_columns, state }, index) => {
      const lines = [dark_rows, dark_columns].map((it) => numbers(it) || "none");
      const cells = [...lines, `${state.dark} × ${state.light}`, grouped(state.total)];
      const row = html("tr", {}, ...cells.map((it) => html("td", {}, it)));
      row.onclick = () => this.choose(index);
      return row;
    });
    this.body.replaceChildren(...rows);
    const sum = html("strong", {}, grouped(products.at(-1)?.state.total ?? 0));
    const ways = `${plural(products.length, "way")} ${products.length === 1 ? "has" : "have"} solutions`;
    if (count === undefined) update(this.total);
    else
      update(
        this.total,
        `${ways}, and the products add up to `,
        sum,
        `. The bitmask search finds ${grouped(count)}, one by one.`,
      );
  }

  mark(way: Way): void {
    this.index = this.products.findIndex((it) => isSame(wayOf(it), way));
    markRow(this.box, this.body.rows[this.index]);
    enable(this.previous, this.index > 0);
    enable(this.next, this.index + 1 < this.products.length);
  }

  private choose(index: number): void {
    const product = this.products[index];
    if (product) this.onChoose(wayOf(product));
  }
}
