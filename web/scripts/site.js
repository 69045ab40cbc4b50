import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "./browsers.js";

/**
 * Serves the built site on a free port, and lends a browser and the site's address.
 * @param {(browser: import("@playwright/test").Browser, url: string) => Promise<void>} visit
 */
export async function withSite(visit) {
  const browser = await chromium.launch(launchOptions());
  const server = await serve();
  try {
    await visit(browser, server.resolvedUrls.local[0]);
  } finally {
    await browser.close();
    await server.close();
  }
}

/** @returns {Promise<import("vite").PreviewServer>} */
export function serve() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  return preview({ root, preview: { host: "127.0.0.1", port: 0 }, logLevel: "warn" });
}
