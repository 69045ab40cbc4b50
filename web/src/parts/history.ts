import { button, enable } from "./controls";
import { takesText } from "./dom";
import { isSame } from "./same";

/** A state with undo and redo, by buttons and, while those are on the page, by Ctrl+Z and Ctrl+Y. */
export class History<State> {
  past: State[] = [];
  future: State[] = [];
  readonly undo = button("Undo", () => this.travel(this.past, this.future), "repeats");
  readonly redo = button("Redo", () => this.travel(this.future, this.past), "repeats");
  private gesture?: object;

  constructor(
    public present: State,
    private readonly onTravel: () => void,
  ) {
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!this.undo.isConnected || takesText(event.target)) return;
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? this.redo : this.undo).click();
    });
    this.show();
  }

  /** Changes in a row that have the same `gesture` are undone as one. */
  change(next: State, gesture?: object): void {
    if (isSame(next, this.present)) return;
    if (!gesture || gesture !== this.gesture) this.past.push(this.present);
    [this.present, this.future, this.gesture] = [next, [], gesture];
    if (isSame(next, this.past.at(-1)))
      [this.past, this.gesture] = [this.past.slice(0, -1), undefined];
    this.show();
  }

  show(): void {
    enable(this.undo, this.past.length > 0);
    enable(this.redo, this.future.length > 0);
  }

  private travel(from: State[], to: State[]): void {
    to.push(this.present);
    [this.present, this.gesture] = [from.pop() ?? this.present, undefined];
    this.show();
    this.onTravel();
  }
}
