// A program as a link or a file, and back.
import type { Face, Kept } from "../library/types";
import { type Settings, linkTo } from "../parts/address";
import { html } from "../parts/dom";
import { quoted } from "../parts/words";

export const PROGRAM_SETTINGS = ["program", "memories", "angle"];
const MEMORIES = ["M0", "M1", "M2", "M3", "M4", "M5", "M6", "M7", "M8", "M9", "s", "t"];

export function programLink({ program }: Face, { memories, angle }: Kept): string {
  const used = memories.slice(0, memories.findLastIndex((it) => it !== 0) + 1);
  return linkTo("pc1200", {
    angle,
    memories: used.join(","),
    program: program.map((it) => it.step).join(","),
  });
}

export function linkedProgram(settings: Settings): Kept {
  const memories = settings.list("memories").map((text) => {
    if (/^-?\d+(\.\d+)?(e[-+]?\d+)?$/.test(text)) return Number(text);
    throw new Error(`memories should list numbers, not ${quoted(text)}`);
  });
  return {
    listing: settings.list("program").join("\n"),
    memories,
    angle: settings.word("angle", ["DEG", "RAD", "GRAD"]),
  };
}

/** A listing has no place for the memories, so they are comments. */
export function saveProgram({ listing, memories }: Kept): void {
  const notes = memories.flatMap((it, index) =>
    it === 0 ? [] : [`; ${MEMORIES[index] ?? ""} = ${it}\n`],
  );
  const href = URL.createObjectURL(
    new Blob([listing, ...notes], { type: "text/plain;charset=utf-8" }),
  );
  html("a", { href, download: "pc1200.txt" }).click();
  URL.revokeObjectURL(href);
}
