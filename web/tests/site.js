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

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const figure = (scope, name) => scope.locator(`dt:text-is("${name}") + dd`).first();
export const alert = (page) => page.locator("[role=alert]:not(:empty)");
