// The PC-1200 loses no one's work.
import { readFileSync } from "node:fs";
import { keys, listed, shows, spell } from "./calculator.js";
import { alert, copied, expect, figure, paste, press, test } from "./site.js";

const MINE = ["x²", "+", "1", "="];
const holds = (page, steps) => expect.poll(() => listed(page)).toEqual(steps);

test.beforeEach(async ({ page }) => {
  await page.goto("#pc1200");
  await spell(page, "PRO x^2 + 1 = RUN RAD 1 / 3 = x→M 4");
  await holds(page, MINE);
});

test("the program, all twelve digits of the memories, and the text in the box outlast a reload", async ({
  page,
}) => {
  await page.getByText("Paste a listing").click();
  await page.locator("textarea").fill("half a thought");
  await page.reload();
  await holds(page, MINE);
  await expect(page.locator("textarea")).toHaveValue("half a thought");
  await expect(page.getByLabel("RAD", { exact: true })).toBeChecked();
  await spell(page, "RM 4 - 0.333333333 =");
  await shows(page, "3.33e-10");
});

test("the demonstration, Erase, an example and a link can be undone, even after a reload", async ({
  page,
}) => {
  await page.getByText("Paste a listing").click();
  await page.locator("textarea").fill("my text");
  for (const action of ["Run 8 queens", "Erase", "collatz.txt", "#pc1200?program=sin"]) {
    await (action.startsWith("#") ? page.goto(action) : press(page, action));
    await expect(page.getByText("Undo brings back")).toBeVisible();
    expect(await listed(page)).not.toEqual(MINE);
    await page.reload();
    await press(page, "Undo");
    await holds(page, MINE);
    await expect(figure(page, "M4")).toContainText("0.33333");
    await expect(page.locator("textarea")).toHaveValue("my text");
  }
});

test("the keys of one visit to PRO are undone together", async ({ page }) => {
  await page.getByLabel("PRO", { exact: true }).check();
  await keys(page, "7 8 9");
  await holds(page, ["7", "8", "9", "="]);
  await page.keyboard.press("Control+z");
  await holds(page, MINE);
});

test("that a listing was loaded is no longer said once it is erased", async ({ page }) => {
  await paste(page, "sin\ncos");
  await expect(page.locator(".notes")).toContainText("Loaded 2 steps");
  await press(page, "Erase");
  await expect(page.locator(".notes")).toBeEmpty();
});

test("every key comes back from a copy, a selection of the panel, a file and a link", async ({
  page,
}) => {
  const all = await page
    .locator(".key")
    .evaluateAll((it) => it.flatMap(({ dataset }) => [dataset.key, dataset.second ?? []].flat()));
  const operand = (name) =>
    /^(LBL|GTO|GTS|x→M|RM|M\+|x[<=][0t])$/.test(name) ? `${name} 1` : name;
  const stored = all
    .filter((it) => !["F", "FST", "BST", "INS", "DEL", "CA"].includes(it))
    .map(operand);
  for (const script of [`PRO ${stored.join(" ")} RUN`, "PRO 1 2 RUN", "PRO 8 4 . RUN", undefined]) {
    await press(page, script ? "Erase" : "queens.txt");
    if (script) await spell(page, script);
    const steps = await listed(page);
    expect(steps.length).toBeGreaterThan(1);
    const selected = await page.locator(".program").evaluate((table) => {
      getSelection().selectAllChildren(table);
      return getSelection().toString();
    });
    const link = await copied(page, "Copy link");
    const texts = [await copied(page, "Copy"), selected, link];
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
    const ways = [
      ...texts.map((text) => () => paste(page, text)),
      () => page.goto(link),
      async () => page.locator("[type=file]").setInputFiles(await download.path()),
    ];
    for (const load of ways) {
      await press(page, "Erase");
      await load();
      await holds(page, steps);
    }
  }
});

test("a saved file brings back the memories and the angle", async ({ page }) => {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  await spell(page, "CAM DEG");
  await page.locator("[type=file]").setInputFiles(await download.path());
  await expect(figure(page, "M4")).toContainText("0.33333");
  await expect(page.getByLabel("RAD", { exact: true })).toBeChecked();
});

test("the memories that the demonstration clears come back, whatever the program", async ({
  page,
}) => {
  await press(page, "queens.txt");
  await press(page, "Run 8 queens");
  await press(page, "Undo");
  await expect(figure(page, "M4")).toContainText("0.33333");
});

test("a typed link keeps its plus and its last key", async ({ page }) => {
  await page.goto("#pc1200?program=x^2,+,1,=,n!");
  await holds(page, [...MINE, "n!"]);
  await page.goto("#pc1200?program=zz");
  await expect(alert(page).locator("code").first()).toHaveText("zz");
});

test("a file in UTF-16 is read", async ({ page }) => {
  const buffer = Buffer.from("\ufeffx→M 1\r\n√\r\n", "utf16le");
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "mine.txt", mimeType: "text/plain", buffer });
  await holds(page, ["x→M 1", "√"]);
});

test("two tabs do not write over each other's programs", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto("#pc1200?program=cos");
  await holds(other, ["cos"]);
  await other.close();
  await page.reload();
  await holds(page, MINE);
  await press(page, "Undo");
  await holds(page, ["cos"]);
});

test("a program that was undone is not lost to the next one", async ({ page }) => {
  await press(page, "Undo");
  await press(page, "collatz.txt");
  await press(page, "Undo");
  await press(page, "Undo");
  await holds(page, MINE);
});

test("a link with no program leaves the program alone", async ({ page }) => {
  await page.goto("#pc1200?angle=GRAD");
  await expect(page.getByLabel("GRAD")).toBeChecked();
  await holds(page, MINE);
  await expect(figure(page, "M4")).toContainText("0.33333");
});

async function openWith(page, stored) {
  await page.goto("about:blank");
  await page.addInitScript((text) => localStorage.setItem("bezzel.pc1200", text), stored);
  await page.goto("#pc1200");
}

test("format 1 of the storage opens whole", async ({ page }) => {
  await openWith(page, readFileSync(new URL("stored/format-1.json", import.meta.url), "utf8"));
  await holds(page, MINE);
  await expect(page.locator(".program")).toContainText("; squared");
  await expect(figure(page, "t")).toHaveText("-2.5e-50");
  await expect(page.getByLabel("GRAD")).toBeChecked();
  await expect(page.locator("textarea")).toHaveValue("tan");
  await press(page, "Redo");
  await holds(page, []);
  await press(page, "Undo");
  await press(page, "Undo");
  await expect.poll(() => listed(page)).toHaveLength(59);
});

test("storage that cannot be read is set aside, and storage that fails is reported", async ({
  page,
}) => {
  await openWith(page, '{"format": 1, "present": 7');
  await expect(alert(page)).toContainText("set aside");
  await spell(page, "5 x→M 1");
  const [name] = /bezzel\.pc1200\.unreadable\.\d+/.exec(await alert(page).textContent());
  expect(await page.evaluate((it) => localStorage[it], name)).toBe('{"format": 1, "present": 7');
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await press(page, "Erase");
  await expect(alert(page).last()).toContainText("a reload will lose the program");
});
