import { readFileSync } from "node:fs";
import { alert, expect, figure, press, test } from "./site.js";

const shows = (page, text) =>
  expect(page.locator(".display")).toHaveAccessibleName(`Display: ${text}`);
const key = (page, name) => page.locator(`[data-key="${name}"]`);

async function keys(page, names) {
  for (const name of names.split(" ")) await key(page, name).click();
}

test.beforeEach(async ({ page }) => {
  await page.goto("#pc1200");
  await shows(page, "0");
});

test("keys calculate, by mouse and by keyboard", async ({ page }) => {
  await keys(page, "2 . 5 + 3 = =");
  await shows(page, "8.5");
  await keys(page, "F √");
  await shows(page, "72.25");
  await page.keyboard.type("6*7=");
  await shows(page, "42");
  await page.keyboard.type("/0=");
  await shows(page, "E");
  await page.keyboard.press("Escape");
  await shows(page, "0");
});

test("every key of the emulator is there, in its published place or marked", async ({ page }) => {
  const source = readFileSync(new URL("../../crates/pc1200/src/key.rs", import.meta.url), "utf8");
  const rows = [...source.matchAll(/^ {4}\w+ +"(.+?)" .*?(None|\w+\((\d+)\));$/gm)];
  const shown = await page
    .locator(".key")
    .evaluateAll((all) => all.flatMap((it) => [it.dataset.key, it.dataset.second ?? []].flat()));
  expect(shown.toSorted()).toEqual(["F", ...rows.map((row) => row[1])].toSorted());
  await expect(page.locator(".key")).toHaveCount(40);
  await expect(page.locator(".key span:not(.assumed, :empty)")).toHaveCount(
    rows.filter((row) => row[3] > 9).length,
  );
  await expect(key(page, "sin")).toHaveAccessibleName("sin, place assumed");
  await expect(key(page, "GTO")).toHaveAccessibleName("GTO");
});

test("flat out, our program finds the first two solutions and the board follows", async ({
  page,
}) => {
  await page.getByLabel("Flat out").check();
  await keys(page, "8 S/E");
  await shows(page, "u 15863724");
  await expect(figure(page, "Steps")).toHaveText("51,769");
  await expect(figure(page, "In 1977")).toHaveText("8:10");
  await expect(figure(page, "M2")).toHaveText("-15863724");
  await expect(page.locator("[aria-current=step]")).toContainText("066");
  await keys(page, "S/E");
  await expect(
    page.getByRole("img", { name: "Queens in columns 1, 6, 8, 3, 7, 4, 2, 5" }),
  ).toBeVisible();
});

test("at the speed of 1977 it is never ahead of the clock, and it can be stepped", async ({
  page,
}) => {
  const start = Date.now();
  const steps = async () => Number((await figure(page, "Steps").textContent()).replace(",", ""));
  await press(page, "Run 8 queens");
  await expect.poll(steps).toBeGreaterThan(50);
  expect((await steps()) * 9.458).toBeLessThan(Date.now() - start);
  await page.getByLabel("Paused").check();
  await press(page, "Run 8 queens");
  await expect(figure(page, "Steps")).toHaveText("0");
  await press(page, "One step");
  await expect(page.locator("[aria-current=step]")).toContainText("x→M s");
  await expect(figure(page, "Steps")).toHaveText("1");
});

test("a program is keyed in", async ({ page }) => {
  await page.getByText("Paste a listing").click();
  await press(page, "Erase the program");
  await page.getByLabel("PRO", { exact: true }).check();
  await keys(page, "F √ + 1 = BST");
  await shows(page, "003 84");
  await page.getByLabel("Or type keys").fill("RUN 7 S/E");
  await page.keyboard.press("Enter");
  await shows(page, "50");
});

test("a listing is pasted, its comments stay text, and an endless one can be stopped", async ({
  page,
}) => {
  await page.getByText("Paste a listing").click();
  await page.getByLabel("A listing").fill("LBL 1 ; <i>again</i>\r\nsin\r\nGTO 1");
  await press(page, "Load the listing");
  await expect(page.locator(".listing")).toContainText("<i>again</i>");
  await page.getByLabel("A listing").fill("LBL 1\nGTO 2");
  await press(page, "Load the listing");
  await expect(alert(page)).toContainText("Line 2");
  await page.getByLabel("Flat out").check();
  await keys(page, "1 S/E");
  await expect(page.locator(".story")).toContainText("Running");
  await keys(page, "CA");
  await expect(page.locator(".story")).toContainText("Ready");
});
