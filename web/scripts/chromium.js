// How the tests, the benchmark and the screenshots start a browser.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** @returns {import("@playwright/test").LaunchOptions} */
export function launchOptions() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const places = process.env.CHROMIUM
    ? [process.env.CHROMIUM]
    : [...onPath, MACOS, chromium.executablePath()];
  const executablePath = places.find((place) => existsSync(place));
  if (!executablePath) {
    throw new Error(
      "Chromium was not found; install it (apt-get install chromium), or set CHROMIUM to its full path",
    );
  }
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
