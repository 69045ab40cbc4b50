// How the tests, the benchmark and the screenshots start a browser.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

/** @returns {import("@playwright/test").LaunchOptions} */
export function launchOptions() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const macos = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  const executablePath = find("CHROMIUM", names, [macos, chromium.executablePath()]);
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}

/** @returns {string} */
export function firefoxPath() {
  const macos = "/Applications/Firefox.app/Contents/MacOS/firefox";
  return find("FIREFOX", ["firefox-esr", "firefox", "firefox.exe"], [macos]);
}

/** @type {(variable: string, names: string[], elsewhere: string[]) => string} The first name is Debian's. */
function find(variable, names, elsewhere) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const places = process.env[variable] ? [process.env[variable]] : [...onPath, ...elsewhere];
  const path = places.find((place) => existsSync(place));
  if (path) return path;
  throw new Error(
    `${names[0]} was not found; install it (apt-get install ${names[0]}), or set ${variable} to its full path`,
  );
}
