// The main paths in Firefox. Playwright drives only a Firefox of its own build, so Puppeteer does here.
import { test as base } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../scripts/browsers.js";
import { serve } from "../scripts/site.js";
import { expect } from "./site.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  firefox: async ({}, use) => {
    const [server, faults] = [await serve(), []];
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath() });
    const page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    await page.setViewport({ width: 1280, height: 1400 });
    const read = (selector) =>
      page.evaluate(
        (it) =>
          document.querySelector(it)?.ariaLabel ?? document.querySelector(it)?.textContent ?? "",
        selector,
      );
    await use({
      page,
      open: (link) => page.goto(server.resolvedUrls.local[0] + link),
      click: (selector) => page.locator(selector).click(),
      press: (name) =>
        page.locator(`::-p-xpath(//button[.="${name}" or @aria-label="${name}"])`).click(),
      sees: (selector, text, timeout) =>
        expect.poll(() => read(selector), { timeout }).toContain(text),
    });
    await browser.close();
    await server.close();
    expect(faults).toEqual([]);
  },
});

test("Play: clicks, typing after a click, a hint and a pasted board", async ({ firefox }) => {
  const { page, open, click, press, sees } = firefox;
  await open("#play?n=8");
  await click("[aria-label^='row 5, column 2']");
  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "q"]) await page.keyboard.press(key);
  await sees(".verdict", "2 of 8");
  await sees(".total", "2 completions");
  await press("Hint");
  await press("Follow the hint");
  await sees(".verdict", "3 of 8");
  await click("summary");
  await page.type("textarea", "2 4 1 3");
  await press("Read it");
  await sees(".notes", "Solved");
});

test("Regions: a new puzzle, a drag, and typing after a click", async ({ firefox }) => {
  const { page, open, click, sees } = firefox;
  await open("#regions?n=6");
  await sees(".judgement", "exactly one solution");
  await click("[aria-label^='row 1, column 1']");
  await page.keyboard.press("q");
  await sees(".verdict", "1 of 6");
  await page.hover("[aria-label^='row 6, column 2']");
  await page.mouse.down();
  await page.hover("[aria-label^='row 6, column 4']");
  await page.mouse.up();
  await expect.poll(() => page.evaluate(() => location.hash)).toMatch(/crosses=6-2,6-3,6-4$/);
});

test("Watch: a classic method, a local search and the colour split", async ({ firefox }) => {
  const { open, press, sees } = firefox;
  await open("#watch?n=8&method=chopping-block");
  await sees(".story", "Try");
  await press("Next solution");
  await sees(".story", "Solution 1: 1 5 8 6 3 7 2 4");
  await open("#watch?n=8&method=min-conflicts&step=100000");
  await sees(".story", "Solved after");
  await open("#watch?n=8&method=colours");
  await sees(".card:has(.ways)", "add up to 92");
});

test("PC-1200: typing after a click, a run, a reload and a copy of the panel", async ({
  firefox,
}) => {
  const { page, open, click, press, sees } = firefox;
  await open("#pc1200");
  await click("[data-key='2']");
  await page.keyboard.type(" +6/4\n");
  await sees(".display", "Display: 2");
  await page.keyboard.type("*21\n");
  await sees(".display", "Display: 42");
  await click("::-p-xpath(//label[.='Flat out']/input)");
  await page.keyboard.type("8s");
  await sees(".story", "Solution 1: 15863724");
  await press("collatz.txt");
  await page.reload();
  await sees(".card:has(.program)", "27 takes 111 moves");
  await page.evaluate(() => getSelection().selectAllChildren(document.querySelector(".program")));
  const text = await page.evaluate(() => getSelection().toString());
  await press("Erase");
  await click("summary");
  await page.$eval("textarea", (box, value) => (box.value = value), text);
  await press("Load the listing");
  await sees(".card:has(.program)", "27 takes 111 moves");
});

test("Count: 18 queens, to the end", async ({ firefox }) => {
  test.slow();
  await firefox.open("#count?n=18");
  await firefox.press("Count");
  await firefox.sees(".result .answer", "666,090,624", 500_000);
});
