import { choice } from "../parts/controls";
import { div } from "../parts/dom";
import { LETTERS, colourOf } from "../parts/regions";

/** The regions to paint with. */
export class Palette {
  letter = "B";
  private letters: string[] = [];
  private swatches?: ReturnType<typeof choice<string>>;
  readonly element = div("palette");

  resize(size: number): void {
    if (size === this.letters.length) return;
    this.letters = LETTERS.slice(0, size);
    this.swatches = choice(
      "Paint with",
      this.letters.map((it) => [it, it]),
      (it) => (this.letter = it),
    );
    for (const swatch of this.swatches.element.querySelectorAll("span")) {
      swatch.style.background = colourOf(swatch.textContent);
    }
    this.element.replaceChildren(this.swatches.element);
    if (!this.pick(this.letter)) this.pick("A");
  }

  /** Gives whether there is such a region. */
  pick(letter: string): boolean {
    if (!this.letters.includes(letter)) return false;
    this.swatches?.show((this.letter = letter));
    return true;
  }
}
