import { test as base, expect } from "@playwright/test";
import { serve } from "../scripts/site.js";

export { expect };

/** Every test also fails on a script error, or a request to any other site. */
export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
    async ({}, use) => {
      const server = await serve();
      await use(server.resolvedUrls.local[0]);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  page: async ({ page, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const square = (page, row, column) =>
  page
    .locator(".overlay [role=row]")
    .nth(row - 1)
    .locator("button")
    .nth(column - 1);

export async function copied(page, name) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, name);
  await expect(page.getByRole("button", { name: "Copied" }).first()).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Types text into the room's paste box, and presses its button. */
export async function paste(page, text) {
  await page.locator("details").evaluate((box) => (box.open = true));
  await page.locator("textarea").fill(text);
  await page.locator("details button").first().click();
}

/** Holds back every answer of the page's workers until the function that this gives is called. */
export async function holdWorkers(page) {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (message) {
      held.push(() => post.call(this, message));
    };
    globalThis.releaseWorkers = () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  });
  return () => page.evaluate(() => globalThis.releaseWorkers());
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const figure = (scope, name) => scope.locator(`dt:text-is("${name}") + dd`).first();
export const alert = (page) => page.locator("[role=alert]:not(:empty)");
