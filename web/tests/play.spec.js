import { alert, expect, press, test } from "./site.js";

const square = (page, row, column) =>
  page
    .locator(".overlay [role=row]")
    .nth(row - 1)
    .locator("button")
    .nth(column - 1);
const total = (page) => page.locator(".total");

async function paste(page, text) {
  await page.getByLabel("A board, in any notation").fill(text);
  await press(page, "Read it");
}

test("each square shows the solutions that pass through it", async ({ page }) => {
  await page.goto("");
  await expect(total(page)).toHaveText("92 completions");
  for (const [index, count] of [4, 8, 16, 18, 18, 16, 8, 4].entries()) {
    await expect(square(page, 8, index + 1)).toHaveAccessibleName(
      `row 8, column ${index + 1}, ${count} completions`,
    );
  }
});

test("queens and blocks are placed, undone, and kept in the address", async ({ page }) => {
  await page.goto("");
  await square(page, 5, 2).click();
  await square(page, 4, 4).click();
  await expect(total(page)).toHaveText("2 completions");
  await expect(square(page, 1, 1)).toHaveAccessibleName("row 1, column 1, attacked");
  await square(page, 1, 1).click({ button: "right" });
  await expect(page).toHaveURL(/#play\?n=8&queens=5-2,4-4&blocked=1-1$/);
  await press(page, "Clear");
  await expect(total(page)).toHaveText("92 completions");
  await press(page, "Undo");
  await press(page, "Undo");
  await expect(page).toHaveURL(/queens=5-2,4-4$/);
  await press(page, "Redo");
  await page.reload();
  await expect(square(page, 1, 1)).toHaveAccessibleName(/blocked/);
  await expect(total(page)).toHaveText("2 completions");
});

test("a clash is told in words", async ({ page }) => {
  await page.goto("#play?n=8&queens=1-1,3-3");
  await expect(page.locator(".verdict")).toContainText("Row 1, column 1 attacks row 3, column 3");
  await expect(square(page, 3, 3)).toHaveAccessibleName("row 3, column 3, queen, in a clash");
  await expect(total(page)).toHaveText("0 completions");
});

test("superqueens jump, and the torus wraps", async ({ page }) => {
  await page.goto("#play?n=10");
  await page.getByLabel("Superqueen", { exact: true }).check();
  await expect(total(page)).toHaveText("4 completions");
  await square(page, 1, 1).click();
  await expect(square(page, 2, 3)).toHaveAccessibleName(/attacked/);
  await page.goto("#play?n=7&board=torus&queens=1-1");
  await expect(total(page)).toHaveText("4 completions");
  await expect(square(page, 2, 7)).toHaveAccessibleName(/attacked/);
});

test("hints lead out of a dead end to a solution", async ({ page }) => {
  await page.goto("#play?n=6&queens=1-1");
  await press(page, "Hint");
  await expect(page.locator(".advice")).toContainText("Take back the piece on row 1, column 1");
  await page.keyboard.press("Enter");
  for (let placed = 0; placed < 6; placed++) {
    await press(page, "Hint");
    await expect(page.locator(".advice")).toContainText("Try row");
    await page.keyboard.press("Enter");
  }
  await expect(page.locator(".verdict")).toContainText("Solved");
  await page.goto("#play?n=3");
  await press(page, "Hint");
  await expect(page.locator(".advice")).toContainText("no room for 3 pieces");
});

test("the keyboard is enough", async ({ page }) => {
  await page.goto("#play?n=4");
  await page.getByRole("link", { name: "PC-1200" }).focus();
  await expect(total(page)).toHaveText("2 completions");
  for (const key of [
    "Tab",
    "ArrowRight",
    "Enter",
    "ArrowDown",
    "End",
    "q",
    "PageDown",
    "b",
    "Home",
    "Space",
    "Control+z",
  ]) {
    await page.keyboard.press(key);
  }
  await expect(page).toHaveURL(/queens=1-2,2-4&blocked=4-4$/);
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Hint" })).toBeFocused();
});

test("a long count waits to be asked for, and can be stopped", async ({ page }) => {
  await page.goto("#play?n=28&board=flat&queens=1-1");
  await expect(total(page)).toContainText("a long count");
  await page.getByLabel("Size").selectOption("23");
  await press(page, "Count anyway");
  await press(page, "Stop counting");
  await press(page, "Hint");
  await expect(page.locator(".advice")).toContainText("Try row");
  await page.getByLabel("Size").selectOption("8");
  await expect(total(page)).toHaveText("4 completions");
});

test("a board is pasted in any notation", async ({ page }) => {
  await page.goto("");
  await page.getByText("Paste a board").click();
  const texts = [
    "2 4 1 3",
    "\ufeffSolution 1: [1, 3, 0, 2]\r\nSolution 2: [2, 0, 3, 1]\r\n",
    ". Q . .\n. . . Q\nQ . . .\n. . Q .",
    "1Q2/3Q/Q3/2Q1",
    "b4 d3 a2 c1",
    '[[".Q..","...Q","Q...","..Q."]]',
  ];
  for (const text of texts) {
    await paste(page, text);
    await expect(page).toHaveURL(/n=4&queens=1-2,2-4,3-1,4-3$/);
    await press(page, "Clear");
  }
  await paste(page, "letting n = 5\nletting init = [[0, 1]]");
  await expect(page).toHaveURL(/n=5&queens=1-2$/);
});

test("a guess is told, and can be overruled", async ({ page }) => {
  await page.goto("");
  await page.getByText("Paste a board").click();
  await paste(page, "....\n.**.\n....\n....");
  await expect(page).toHaveURL(/n=4&blocked=2-2,2-3$/);
  await press(page, "Read the marks as queens");
  await expect(page).toHaveURL(/n=4&queens=2-2,2-3$/);
});

test("bad text gives a message, stays text and changes nothing", async ({ page }) => {
  await page.goto("#play?n=8&queens=1-1");
  await page.getByText("Paste a board").click();
  await paste(page, "<b>hello</b>");
  await expect(alert(page)).toContainText("<b>hello</b>");
  await paste(page, Array.from({ length: 40 }, (_, row) => row + 1).join(" "));
  await expect(alert(page)).toContainText("1 to 32 rows, and this one has 40");
  await expect(page).toHaveURL(/n=8&queens=1-1$/);
});
