import type { Rules } from "../library/types";

export function grouped(count: number | string): string {
  return BigInt(count).toLocaleString("en");
}

export function plural(count: number | string, noun: string): string {
  return `${grouped(count)} ${noun}${String(count) === "1" ? "" : "s"}`;
}

/** As the library's messages name a square. */
export function squareName(square: number, size: number): string {
  return `row ${Math.floor(square / size) + 1}, column ${(square % size) + 1}`;
}

export function rulesName({ size, superqueens, torus }: Rules): string {
  return plural(size, superqueens ? "superqueen" : "queen") + (torus ? " on a torus" : "");
}

/** The library's messages have no capital and no full stop. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** `8:10`, or `2:29:13`. */
export function clock(seconds: number): string {
  const whole = Math.round(seconds);
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, "0");
  const start =
    whole < 3600 ? `${Math.floor(whole / 60)}` : `${Math.floor(whole / 3600)}:${two(whole / 60)}`;
  return `${start}:${two(whole)}`;
}

export function duration(seconds: number): string {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 100) return `${seconds.toFixed(1)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Someone's text for a message, cut short. */
export function quoted(text: string): string {
  return `“${text.length > 40 ? text.slice(0, 40) + "…" : text}”`;
}
