// Every room at a phone's width and a desktop's, light and dark, into test-results/screenshots.
import { fileURLToPath } from "node:url";
import { withSite } from "./site.js";

const folder = fileURLToPath(new URL("../test-results/screenshots/", import.meta.url));

/** @type {Record<string, [string, (page: import("@playwright/test").Page) => Promise<void>]>} */
const ROOMS = {
  play: [
    "#play?n=10&queens=2-3,7-6&blocked=1-8,9-9",
    (page) => page.getByRole("button", { name: /^row 10, column 10,.*completion/ }).waitFor(),
  ],
  watch: [
    "#watch?n=8&method=chopping-block&step=331",
    (page) => page.locator(".product").waitFor(),
  ],
  count: [
    "#count?n=14&unique=yes",
    async (page) => {
      await page.getByRole("button", { name: "Count" }).click();
      await page.getByRole("table").waitFor();
    },
  ],
  pc1200: [
    "#pc1200",
    async (page) => {
      await page.getByLabel("Flat out").check();
      await page.getByRole("button", { name: "Run 8 queens" }).click();
      await page.getByText("Halted").waitFor();
    },
  ],
};

await withSite(async (browser, url) => {
  for (const [device, width] of Object.entries({ phone: 375, desktop: 1280 })) {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    for (const [room, [link, settle]] of Object.entries(ROOMS)) {
      await page.goto(url + link);
      await settle(page);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({
          path: `${folder}${room}-${device}-${colorScheme}.png`,
          fullPage: true,
        });
      }
    }
  }
});
