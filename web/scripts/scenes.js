// Each room in use, for the screenshots and the accessibility tests.

/** @typedef {(page: import("@playwright/test").Page) => Promise<void>} Visit */

const MAP = "AAABBBBC-ADDDBECC-ADDDBEEC-AFFDDEEC-FFGGEEEC-FFGGGHHC-FGGHHHHC-FFFFHHHC";

/** @type {(...steps: string[]) => Visit} Presses the buttons with these names, and waits for the last selector. */
const visit =
  (...steps) =>
  async (page) => {
    for (const name of steps.slice(0, -1))
      await page.getByRole("button", { name, exact: true }).click();
    await page.locator(steps.at(-1)).first().waitFor();
  };

/** @type {Record<string, [link: string, settle: Visit]>} */
export const SCENES = {
  play: ["#play?n=10&queens=2-3,7-6&blocked=1-8,9-9", visit(".heat")],
  torus: [
    "#play?n=11&piece=superqueen&board=torus&queens=2-9,6-2,11-8",
    visit("Hint", ".advice p"),
  ],
  regions: [`#regions?map=${MAP}&queens=1-2&crosses=8-8,8-7`, visit("Hint", ".advice p")],
  paint: ["#regions?map=AAABBB-AAABBB-CCCDDD-CCCDDD-EEEEEE-EEEEEE", visit(".palette")],
  classic: [
    "#watch?n=11&piece=superqueen&board=torus&method=modulo&step=300",
    visit(".state mark"),
  ],
  local: ["#watch?n=8&method=annealing&seed=1&step=30", visit(".plot")],
  colours: ["#watch?n=7&method=colours", visit(".ways [aria-current]")],
  count: ["#count?n=14&unique=yes", visit("Count", "table")],
  pc1200: [
    "#pc1200",
    async (page) => {
      await page.getByLabel("Flat out").check();
      await visit("Run 8 queens", "text=Solution 1")(page);
    },
  ],
};
