// Every room at a phone's width and a desktop's, light and dark, into test-results/screenshots.
import { fileURLToPath } from "node:url";
import { SCENES } from "./scenes.js";
import { withSite } from "./site.js";

const folder = fileURLToPath(new URL("../test-results/screenshots/", import.meta.url));

await withSite(async (browser, url) => {
  for (const [device, width] of Object.entries({ phone: 375, desktop: 1280 })) {
    const isPhone = device === "phone";
    const page = await browser.newPage({
      viewport: { width, height: 800 },
      isMobile: isPhone,
      hasTouch: isPhone,
    });
    for (const [room, [link, settle]] of Object.entries(SCENES)) {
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
