// Times a count on the page in Chromium beside the bezzel program on one thread, in turns.
//
//   npm run bench -- [N] [ROUNDS] [PROGRAM]
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { withSite } from "./site.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const [size = "17", rounds = "5", given] = process.argv.slice(2);
if (!given)
  execFileSync("cargo", ["build", "--release", "-p", "bezzel-cli"], {
    cwd: root,
    stdio: "inherit",
  });
const program = given ?? `${root}target/release/bezzel`;

await withSite(async (browser, url) => {
  const page = await browser.newPage();
  await page.goto(`${url}#count?n=${size}`);
  const table = [];
  for (let round = 0; round < Number(rounds); round++) {
    const start = performance.now();
    const count = execFileSync(program, ["count", size, "--threads", "1"], {
      encoding: "utf8",
    }).trim();
    const native = (performance.now() - start) / 1000;

    await page.getByRole("button", { name: "Count" }).click();
    await page.locator("tbody tr").nth(round).waitFor({ timeout: 0 });
    const row = page.locator("tbody tr").first();
    const shown = (await row.locator("td").first().textContent()).replaceAll(",", "");
    if (shown !== count) throw new Error(`the page counted ${shown}, and the program ${count}`);
    table.push({ native, chromium: Number(await row.getAttribute("data-seconds")) });
  }
  console.log(
    `N = ${size}, Chromium ${browser.version()}. The first round includes the browser's warm-up.`,
  );
  for (const { native, chromium } of table) {
    console.log(
      `native ${native.toFixed(3)} s   Chromium ${chromium.toFixed(3)} s   ${(chromium / native).toFixed(2)} times`,
    );
  }
});
