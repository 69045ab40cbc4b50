import { expect, paste, press, square, test } from "./site.js";

test.use({ viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true });

async function expectTogether(page, ...selectors) {
  const boxes = await Promise.all(selectors.map((it) => page.locator(it).first().boundingBox()));
  const height =
    Math.max(...boxes.map((it) => it.y + it.height)) - Math.min(...boxes.map((it) => it.y));
  expect(height).toBeLessThanOrEqual(page.viewportSize().height);
}

test("the display, the board and the speed fit together", async ({ page }) => {
  await page.goto("#pc1200");
  await expectTogether(page, ".display", ".follower", "fieldset:has-text('Speed')", ".story");
  await expectTogether(page, ".story", ".keypad");
});

test("the board and the method's state fit together", async ({ page }) => {
  const links = [
    "n=11&piece=superqueen&board=torus&method=modulo&step=300",
    "n=8&method=annealing&step=9",
  ];
  for (const link of links) {
    await page.goto(`#watch?${link}`);
    await page.locator(".stepper:not(.blank) .state").waitFor();
    await expectTogether(page, ".picture", ".state", ".transport");
  }
});

test("the running total of the colour split needs no scrolling sideways", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto("#watch?n=11&method=colours");
  await page.locator(".ways [aria-current]").waitFor();
  expect(await page.locator(".scroller").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("the paste box and its verdict are in sight together", async ({ page }) => {
  const texts = { play: "1 5 8 6 3 7 4 2", regions: "AAAA\nBBBB\nCCCC\nDDDD", pc1200: "sin" };
  for (const [room, text] of Object.entries(texts)) {
    await page.goto(`#${room}`);
    await paste(page, text);
    await expect(page.locator(".notes p").last()).toBeInViewport({ ratio: 0.9 });
    await expect(page.locator("textarea")).toBeInViewport({ ratio: 0.9 });
  }
});

test("a region puzzle is played by touch, with its hint in sight", async ({ page, context }) => {
  await page.goto("#regions?map=AABBB-CABDD-CCCDD-CCCEE-CCCEE");
  await square(page, 1, 1).tap();
  await square(page, 1, 1).tap();
  const { x, y, width } = await square(page, 3, 2).boundingBox();
  const session = await context.newCDPSession(page);
  const touch = (type, rows) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: rows === undefined ? [] : [{ x: x + width / 2, y: y + width * (rows + 0.5) }],
    });
  await touch("touchStart", 0);
  for (const rows of [-0.5, -1, -2]) await touch("touchMove", rows);
  await touch("touchEnd");
  await expect(page).toHaveURL(/queens=1-1&crosses=3-2,2-2,1-2$/);
  // A swipe that starts below the board is no drag from the square that was tapped last.
  await square(page, 3, 3).tap();
  await touch("touchStart", 3.2);
  for (const rows of [3.7, 4.2]) await touch("touchMove", rows);
  await touch("touchEnd");
  await expect(page).toHaveURL(/crosses=3-2,2-2,1-2,3-3$/);
  await expect(page.getByRole("button", { name: /crossed out/ })).toHaveCount(4);
  await press(page, "Hint");
  await page.locator(".card .advice p").first().waitFor();
  await expectTogether(page, ".playfield", "text=Follow the hint");
});
