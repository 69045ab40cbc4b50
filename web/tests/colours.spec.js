import { expect, press, test } from "./site.js";

const outcome = (page) => page.locator(".story");
const line = (page, kind, number) =>
  page
    .getByRole("group", { name: `${kind} for the dark queens` })
    .getByLabel(String(number), { exact: true });

/** The columns of each board that is shown as a product. */
async function products(page) {
  const names = await page
    .getByRole("img", { name: "A solution" })
    .evaluateAll((all) => all.map((it) => it.ariaLabel));
  return names.map((name) => [...name.matchAll(/column (\d+)/g)].map((it) => Number(it[1])));
}

const isSolution = (columns) =>
  columns.every((a, i) =>
    columns.slice(0, i).every((b, j) => a !== b && Math.abs(a - b) !== i - j),
  );

test("the ways, one after another, show every solution once", async ({ page }) => {
  await page.goto("#watch?n=8&method=colours");
  await expect(page.getByText("68 ways have solutions")).toContainText(
    "add up to 92. The bitmask search finds 92",
  );
  await page.locator(".ways tbody tr").first().click();
  const boards = [];
  for (let way = 0; way < 68; way++) {
    if (way > 0) await press(page, "Next way");
    boards.push(...(await products(page)));
    await expect(page.locator(".ways [aria-current] td").last()).toHaveText(String(boards.length));
  }
  expect(boards.filter((it) => it.length === 8 && isSolution(it))).toHaveLength(92);
  expect(new Set(boards.map(String)).size).toBe(92);
});

test("any way can be picked, and the link keeps it", async ({ page }) => {
  await page.goto("#watch?n=7&method=colours&rows=3,4,5&columns=1,4,7");
  await expect(outcome(page)).toHaveText("2 dark × 2 light = 4 solutions");
  await expect(page.getByRole("img", { name: "Dark 2" }).locator(".line-number")).toHaveCount(14);
  await line(page, "Rows", 4).uncheck();
  await expect(outcome(page)).toContainText("2 rows and 3 columns");
  await line(page, "Columns", 4).uncheck();
  await expect(outcome(page)).toHaveText("2 dark × 0 light = 0 solutions");
  await expect(page).toHaveURL(/method=colours&rows=3,5&columns=1,7$/);
  await page.getByLabel("Size").selectOption("11");
  await expect(page.getByText("ways have solutions")).toContainText("add up to 2,680");
  await page.goto("#watch?n=1&method=colours&rows=none&columns=none");
  await expect(outcome(page)).toHaveText("1 dark × 0 light = 0 solutions");
});

test("it says when it does not apply", async ({ page }) => {
  const reasons = {
    "n=10&piece=superqueen": "A knight’s move changes colour",
    "n=7&board=torus": "changes colour where it crosses the edge",
    "n=8&board=torus": "nothing to count",
  };
  for (const [rules, reason] of Object.entries(reasons)) {
    await page.goto(`#watch?${rules}&method=colours`);
    await expect(page.getByText(reason)).toBeVisible();
    await expect(page.locator(".ways")).toBeHidden();
  }
  await press(page, "Use queens on a flat board");
  await expect(page.getByText("add up to 92")).toBeVisible();
});
