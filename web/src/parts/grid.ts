import { html, range } from "./dom";

/** Lays buttons out as a grid that is one tab stop, with the arrow keys to move within it. */
export function buttonGrid(
  label: string,
  width: number,
  buttons: HTMLButtonElement[],
): HTMLElement {
  const height = buttons.length / width;
  const cell = (button: HTMLElement): HTMLElement => html("div", { role: "gridcell" }, button);
  const rows = range(height).map((row) =>
    html("div", { role: "row" }, ...buttons.slice(row * width, (row + 1) * width).map(cell)),
  );
  const grid = html("div", { role: "grid", "aria-label": label }, ...rows);

  let current = 0;
  buttons.forEach((button, index) => {
    button.tabIndex = index === 0 ? 0 : -1;
    button.onfocus = () => {
      buttons[current]?.setAttribute("tabindex", "-1");
      [current, button.tabIndex] = [index, 0];
    };
  });
  grid.addEventListener("keydown", (event) => {
    const [row, column] = [Math.floor(current / width), current % width];
    const moves: Record<string, [number, number]> = {
      ArrowUp: [Math.max(row - 1, 0), column],
      ArrowDown: [Math.min(row + 1, height - 1), column],
      ArrowLeft: [row, Math.max(column - 1, 0)],
      ArrowRight: [row, Math.min(column + 1, width - 1)],
      Home: [row, 0],
      End: [row, width - 1],
      PageUp: [0, column],
      PageDown: [height - 1, column],
    };
    const move = moves[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    buttons[move[0] * width + move[1]]?.focus();
  });
  return grid;
}
