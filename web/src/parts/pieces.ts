// The pieces of the library's own pictures, in a square from 0 to 100.
import { svg } from "./dom";

const BASE = "M28 77h44q5 2 5 7v2H23v-2q0-5 5-7z";
const BAND = "M31 70h38a3.5 3.5 0 0 1 0 7H31a3.5 3.5 0 0 1 0-7z";

const disc = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0z`;

const QUEEN = {
  body:
    "M31 70Q27 52 16 34Q27 47 35 52Q35 38 32 23Q38 39 44.5 49Q48 35 50 18" +
    "Q52 35 55.5 49Q62 39 68 23Q65 38 65 52Q73 47 84 34Q73 52 69 70z" +
    BASE,
  gold:
    BAND + disc(15, 31, 5) + disc(31, 20, 5) + disc(50, 15, 5) + disc(69, 20, 5) + disc(85, 31, 5),
};

const SUPERQUEEN = {
  body: "M59 26L70 27L69 32L77 36L74 41L80 47L76 51L80 58L75 61L76 67L69 70z",
  wine:
    "M33 70C34 61 45 58 48 49C44 52 39 53 35 54C32 56 30 60 26 60C21 60 17 56 18 52" +
    "C20 47 27 41 31 35C33 31 36 28 40 27L59 26C72 33 76 52 69 70z" +
    BASE,
  gold: BAND + "M39 28L34 14L43.5 19L49 9L55 18.5L64 13L60 27Q49 24 39 28z",
  shine: "M61 35C68 43 69 54 65 65C66 54 65 44 61 35z" + disc(38, 38, 2),
};

export function piece(superqueen: boolean, className = "piece"): SVGElement {
  const layers = Object.entries(superqueen ? SUPERQUEEN : QUEEN);
  return svg(
    "g",
    { class: className },
    ...layers.map(([name, d]) => svg("path", { class: name, d })),
  );
}
