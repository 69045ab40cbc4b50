import { expect } from "./site.js";

export const shows = (page, text) =>
  expect(page.locator(".display")).toHaveAccessibleName(`Display: ${text}`);
export const key = (page, name) => page.locator(`[data-key="${name}"]`);
export const status = (page) => page.locator(".story");
export const listed = (page) => page.locator(".program td:nth-child(3)").allTextContents();

export async function keys(page, names) {
  for (const name of names.split(" ")) await key(page, name).click();
}

export async function spell(page, script) {
  await page.getByLabel("Or spell out keys").fill(script);
  await page.keyboard.press("Enter");
}
