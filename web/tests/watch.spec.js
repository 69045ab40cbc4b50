import { expect, figure, press, test } from "./site.js";

const story = (page) => page.locator(".story");
const state = (page, name) => figure(page.locator(".state"), name);
const TRIALS = {
  Permutations: "40,320",
  Modulo: "15,720",
  "Chopping block": "15,720",
  Bitmask: "2,056",
};

test("each method finds 92 solutions in its own number of trials", async ({ page }) => {
  await page.goto("#watch");
  for (const [method, trials] of Object.entries(TRIALS)) {
    await page.getByRole("radio", { name: method }).check();
    await expect(figure(page, "Trials")).toHaveText("1");
    await press(page, "Next solution");
    await expect(story(page)).toHaveText("Solution 1: 1 5 8 6 3 7 2 4.");
    await expect(figure(page, "Depth")).toHaveText("8");
    await press(page, "To the end");
    await expect(story(page)).toContainText("over, with 92 solutions");
    await expect(figure(page, "Trials")).toHaveText(trials);
  }
});

test("stepping back undoes stepping forward", async ({ page }) => {
  await page.goto("#watch?n=4&method=bitmask&step=2");
  await expect(story(page)).toHaveText("Place a queen on row 2, column 3.");
  await press(page, "Step forward");
  await expect(story(page)).toHaveText("Take back the queen on row 2, column 3.");
  await press(page, "Step back");
  await press(page, "Step back");
  await expect(story(page)).toHaveText("Place a queen on row 1, column 1.");
  await expect(page).toHaveURL(/step=1$/);
});

test("each method shows its own state", async ({ page }) => {
  await page.goto("#watch?n=4&method=bitmask&step=1");
  await expect(state(page, "Columns")).toHaveText("1 0 0 0");
  await expect(state(page, "Leftward")).toHaveText("0 0 0 0");
  await expect(state(page, "Rightward")).toHaveText("0 1 0 0");
  await page.goto("#watch?n=4&method=modulo&step=8");
  await expect(state(page, "Difference")).toHaveText("11 = 11 − 0");
  await expect(state(page, "mod 9")).toContainText("2");
  await expect(state(page, "mod 11")).toContainText("0");
  await page.goto("#watch?n=4&method=permutations");
  await expect(state(page, "Lehmer code")).toHaveText("0 0 0 0");
  await press(page, "Next solution");
  await expect(state(page, "Lehmer code")).toHaveText("1 2 0 0");
  await page.goto("#watch?n=8&method=chopping-block");
  await expect(state(page, "The number")).toHaveText("0");
  await press(page, "Next solution");
  await expect(state(page, "The number")).toHaveText("1 5 8 6 3 7 2 4");
  await expect(figure(page, "Trials")).toHaveText("876");
});

test("playing pauses at a solution, or runs to the end", async ({ page }) => {
  await page.goto("#watch?n=7&board=torus&method=modulo");
  await expect(story(page)).toContainText("Try");
  await page.getByLabel("Speed").press("End");
  await press(page, "Play");
  await expect(story(page)).toHaveText("Solution 1: 1 3 5 7 2 4 6.");
  await page.getByLabel("Pause at each solution").uncheck();
  await press(page, "Play");
  await expect(story(page)).toContainText("over, with 28 solutions");
});

test("the race ends with every method agreed", async ({ page }) => {
  await page.goto("#watch");
  await page.getByRole("slider", { name: "Trials" }).fill("15");
  await press(page, "Race");
  await expect(page.locator(".place")).toHaveText(["4th", "2nd", "2nd", "1st"]);
  for (const [method, trials] of Object.entries(TRIALS)) {
    const lane = page.locator(".lane", { hasText: method });
    await expect(figure(lane, "Trials")).toHaveText(trials);
    await expect(figure(lane, "Solutions")).toHaveText("92");
  }
});

test("every product in the colour split is a solution", async ({ page }) => {
  await page.goto("#watch");
  const products = page.getByRole("img", { name: "A solution" });
  await expect(products).toHaveCount(4);
  const names = await products.evaluateAll((all) => all.map((it) => it.ariaLabel));
  expect(new Set(names).size).toBe(4);
  for (const name of names) {
    const queens = [...name.matchAll(/row (\d+), column (\d+)/g)].map((it) => `${it[1]}-${it[2]}`);
    await page.goto(`#play?n=${queens.length}&queens=${queens.join(",")}`);
    await expect(page.locator(".verdict")).toContainText("Solved");
  }
});
