import Axe from "@axe-core/playwright";
import { alert, expect, test } from "./site.js";

const ROOMS = {
  "play?n=6&queens=1-2,2-3&blocked=4-4": ".verdict",
  "watch?method=modulo&step=8": ".product",
  count: ".answer",
  pc1200: ".listing tr[aria-current]",
};

for (const [link, ready] of Object.entries(ROOMS)) {
  test(`${link} passes the accessibility checks, light and dark, and fits a phone`, async ({
    page,
  }) => {
    await page.goto(`#${link}`);
    await page.locator(ready).waitFor();
    for (const [colorScheme, width] of Object.entries({ light: 1280, dark: 320 })) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const { violations } = await new Axe({ page }).setLegacyMode().analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        width,
      );
    }
  });
}

test("a broken link gives a message as text, and loses nothing", async ({ page }) => {
  await page.goto("#play?n=5&queens=1-1");
  await expect(page.locator(".total")).toHaveText("2 completions");
  const broken = {
    "play?n=99": "from 1 to 32",
    "play?n=8&queens=9-1": "from 1-1 to 8-8",
    "play?n=8&n=9": "given twice",
    "play?piece=<b>king</b>": "<b>king</b>",
    "play?queen=1-1": "no setting “queen”",
    "play?n=%E0%A4%A": "whole number",
    "watch?method=split": "method should be",
    "count?n=-1": "from 1 to 24",
    constructor: "no page “constructor”",
  };
  for (const [link, message] of Object.entries(broken)) {
    await page.goto(`#${link}`);
    await expect(alert(page)).toContainText(message);
  }
  await expect(page).toHaveURL(/#play\?n=5&queens=1-1$/);
});

test("a room is found as it was left", async ({ page }) => {
  await page.goto("#play?n=5&queens=1-1");
  await expect(page.locator(".total")).toHaveText("2 completions");
  await page.getByRole("link", { name: "Count" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  await page.getByRole("link", { name: "Play" }).click();
  await expect(page.locator(".total")).toHaveText("2 completions");
  await expect(page).toHaveURL(/#play\?n=5&queens=1-1$/);
});
