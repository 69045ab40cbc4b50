import { defineConfig } from "vite";

export default defineConfig({
  // Relative links, so that the site works in any folder of any host.
  base: "./",
  // The page's content security policy allows files of its own, and no data: URL.
  build: { assetsInlineLimit: 0 },
  worker: { format: "es" },
});
