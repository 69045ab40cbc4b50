// The fluorescent display, in seven segments.
import type { Face } from "../library/types";
import type { Control } from "../parts/controls";
import { html, svg } from "../parts/dom";

const PLACES = 14;
const PITCH = 25;

/** From the top, clockwise, and then the middle: a to g. */
const SEGMENTS = new Map(
  Object.entries({
    a: "m3 0h8",
    b: "m13.5 2.5v9",
    c: "m13.5 16.5v9",
    d: "m3 28h8",
    e: "m.5 16.5v9",
    f: "m.5 2.5v9",
    g: "m3 14h8",
  }),
);
const SHAPES = new Map(
  Object.entries({
    0: "abcdef",
    1: "bc",
    2: "abged",
    3: "abgcd",
    4: "fgbc",
    5: "afgcd",
    6: "afgecd",
    7: "abc",
    8: "abcdefg",
    9: "abcdfg",
    "-": "g",
    "?": "abge",
    u: "edc",
    E: "afged",
    F: "afge",
  }),
);

export function displayPanel(): Control<Face> {
  const element = html("div", { class: "display", role: "img" });
  function show({ display, is_inserting }: Face): void {
    const name = `Display: ${display}${is_inserting ? ", inserting" : ""}`;
    if (element.ariaLabel === name) return;
    element.ariaLabel = name;
    element.replaceChildren(drawDisplay(display), is_inserting ? html("b", {}, "INS") : "");
  }
  return { element, show };
}

/** Numbers stand at the right, and the halt's `u` at the left. An exponent follows a space or its minus. */
function drawDisplay(text: string): SVGElement {
  const places: string[] =
    text.replace(/^u /, "").replace("e-", "-").replace("e", " ").match(/.\.?/g) ?? [];
  const start = text.startsWith("u ") ? ["u"] : [];
  const gap = Math.max(PLACES - places.length - start.length, 0);
  const all = [...start, ...Array<string>(gap).fill(" "), ...places];
  const path = (className: string, characters: string[]): SVGElement => {
    const strokes = characters.flatMap((character, place) => {
      const segments = (SHAPES.get(character.charAt(0)) ?? "")
        .split("")
        .map((it) => SEGMENTS.get(it) ?? "");
      if (character.endsWith(".")) segments.push("m18.2 29a1.3 1.3 0 1 1 .1 0");
      return segments.map((segment) => `M${place * PITCH} 0${segment}`);
    });
    return svg("path", { class: className, d: strokes.join(""), transform: "skewX(-7)" });
  };
  const box = { viewBox: `-12 -12 ${all.length * PITCH + 16} 52`, "aria-hidden": "true" };
  return svg(
    "svg",
    box,
    path(
      "unlit",
      all.map(() => "8."),
    ),
    path("lit", all),
  );
}
