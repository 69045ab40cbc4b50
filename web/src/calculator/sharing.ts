// A program as a link or a file, and back.
import type { Face, Kept } from "../library/types";
import { Settings, linkTo, readLink } from "../parts/address";
import { html } from "../parts/dom";
import { quoted } from "../parts/words";

export const PROGRAM_SETTINGS = ["program", "memories", "angle"];

/** A listing has no place for the memories or the angle, so a saved one ends with their link as a comment. */
const FOOTER = /^; The playground restores (#pc1200\?\S*)/m;

export function programLink({ memories, angle }: Kept, program: Face["program"] = []): string {
  const used = memories.slice(0, memories.findLastIndex((it) => it !== 0) + 1);
  return linkTo("pc1200", {
    angle,
    memories: used.join(",") || (program.length > 0 ? "" : "0"),
    program: program.map((it) => it.step).join(","),
  });
}

/** The memories and the angle that a saved listing names. */
export function footerOf(text: string): Settings | undefined {
  const [, link] = FOOTER.exec(text) ?? [];
  return link ? new Settings(readLink(link)[1], ["memories", "angle"]) : undefined;
}

/** A link with no program leaves alone what it does not name. */
export function linkedProgram(settings: Settings, present: Kept): Kept {
  const memories = settings.list("memories").map((text) => {
    if (/^-?\d+(\.\d+)?(e[-+]?\d+)?$/.test(text)) return Number(text);
    throw new Error(`memories should list numbers, not ${quoted(text)}`);
  });
  // A plus that was typed into a link arrives as a space.
  const listing = settings
    .list("program")
    .map((it) => it.trim() || "+")
    .join("\n");
  const angle = settings.word("angle", ["DEG", "RAD", "GRAD"], listing ? "DEG" : present.angle);
  if (listing) return { listing, memories, angle };
  return { ...present, memories: memories.length > 0 ? memories : present.memories, angle };
}

export function saveProgram(kept: Kept): void {
  const text = `${kept.listing}\n; The playground restores ${programLink(kept)}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  html("a", { href, download: "pc1200.txt" }).click();
  URL.revokeObjectURL(href);
}
