// The page's own copy of the library, for the answers that are instant.
import init, * as wasm from "../../wasm/bezzel_web.js";
import url from "../../wasm/bezzel_web_bg.wasm?url";
import type { Manual, Puzzle, Survey } from "./types";

/** Compiled once, and shared with every worker. */
export let compiled: WebAssembly.Module;

export async function loadLibrary(): Promise<void> {
  // Not compileStreaming, which refuses a host that does not know the type of a .wasm file.
  compiled = await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
  await init({ module_or_path: compiled });
}

export const survey = (puzzle: Puzzle): Survey => wasm.survey(puzzle) as Survey;
export const manual = (): Manual => wasm.manual() as Manual;
