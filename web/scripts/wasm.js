// Compiles crates/bezzel-web and writes the module with its JavaScript to web/wasm.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const root = fileURLToPath(new URL("../..", import.meta.url));
// A folder of its own, so that these flags never make cargo build the program again.
const builds = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "web");

/** @param {string} message */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function hasTarget() {
  const args = ["--print", "target-libdir", "--target", TARGET];
  const { error, stdout } = spawnSync("rustc", args, { encoding: "utf8" });
  if (error) fail("the playground is compiled from Rust, and rustc is not on PATH; install Rust");
  return existsSync(stdout.trim());
}

/**
 * @param {string[]} args
 * @param {Record<string, string>} settings
 */
function cargo(args, settings) {
  const env = { ...process.env, CARGO_TARGET_DIR: builds, ...settings };
  const { status } = spawnSync("cargo", args, { cwd: root, env, stdio: "inherit" });
  if (status !== 0) fail(`cargo ${args.join(" ")} failed`);
}

if (!hasTarget()) spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit" });
if (!hasTarget()) {
  fail(
    `Rust's standard library for ${TARGET} is missing, and rustup could not add it; install it ` +
      `from where your Rust came (conda-forge calls it rust-std-${TARGET})`,
  );
}

cargo(["build", "--locked", "--release", "-p", "bezzel-web", "--target", TARGET], {
  RUSTFLAGS: "-Ctarget-feature=+simd128",
});
const module = join(builds, TARGET, "release", "bezzel_web.wasm");
cargo(["run", "--locked", "-p", "bezzel-web-bind", "--features=tool", "--", module, "web/wasm"], {
  CARGO_PROFILE_DEV_DEBUG: "false",
});
