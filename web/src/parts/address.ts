// The part of the URL after #: a room, and its settings as a query.
import type { Rules } from "../library/types";
import { quoted } from "./words";

export class Settings {
  private readonly query: URLSearchParams;
  /** The names that the room does not know. */
  readonly unknown: string[];

  /** Refuses a setting that is given twice. */
  constructor(query = new URLSearchParams(), names: string[] = []) {
    const twice = names.find((name) => query.getAll(name).length > 1);
    if (twice) throw new Error(`${quoted(twice)} is given twice`);
    this.query = new URLSearchParams([...query].filter(([name]) => names.includes(name)));
    this.unknown = [...query.keys()].filter((name) => !names.includes(name));
  }

  get isEmpty(): boolean {
    return this.query.toString() === "";
  }

  text(name: string): string {
    return this.query.get(name) ?? "";
  }

  list(name: string): string[] {
    return this.text(name)
      .split(",")
      .filter((text) => text !== "");
  }

  word<Word extends string>(name: string, words: readonly Word[], usual = words[0]): Word {
    const text = this.query.get(name) ?? usual ?? "";
    const word = words.find((it) => it === text);
    if (word === undefined)
      throw new Error(`${name} should be ${words.join(" or ")}, not ${quoted(text)}`);
    return word;
  }

  number(name: string, [least, largest]: [number, number], usual: number): number {
    return wholeNumber(name, this.query.get(name) ?? String(usual), least, largest);
  }

  /** Rows or columns, which count from 1 in a link. */
  lines(name: string, size: number): number[] {
    const lines = this.list(name).map((text) => wholeNumber(`each of ${name}`, text, 1, size) - 1);
    return [...new Set(lines)].sort((a, b) => a - b);
  }

  rules(largest: number, usual: number): Rules {
    return {
      size: this.number("n", [1, largest], usual),
      superqueens: this.word("piece", ["queen", "superqueen"]) === "superqueen",
      torus: this.word("board", ["flat", "torus"]) === "torus",
    };
  }

  squares(name: string, size: number): number[] {
    const squares = this.list(name).map((text) => {
      const [row = 0, column = 0] = /^(\d+)-(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
      if (Math.min(row, column) >= 1 && Math.max(row, column) <= size)
        return size * (row - 1) + column - 1;
      throw new Error(
        `${name} should list squares from 1-1 to ${size}-${size}, not ${quoted(text)}`,
      );
    });
    return [...new Set(squares)];
  }
}

function wholeNumber(name: string, text: string, least: number, largest: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= largest) return Number(text);
  throw new Error(
    `${name} should be a whole number from ${least} to ${largest}, not ${quoted(text)}`,
  );
}

export const RULE_SETTINGS = ["n", "piece", "board"];

/** What a sentence or a mail leaves at the end of a link. `linkTo` ends none with these. */
const PUNCTUATION = /([.,;:!?*)\]>'"”’…]|%(20|22|3E|E2%80%(9D|99|A6))){1,9}$/i;

/** These are keys of the calculator, in a link that was typed. */
const LAST_KEY = /^#pc1200\?.*[,=](n!|\.|\))$/;

export function readLink(hash: string): [room: string, query: URLSearchParams] {
  const [room = "", ...query] = (LAST_KEY.test(hash) ? hash : hash.replace(PUNCTUATION, ""))
    .slice(1)
    .split(/\?|&(?:amp;)?/);
  return [room, new URLSearchParams(query.join("&"))];
}

/** Empty settings are left out. */
export function linkTo(room: string, settings: Record<string, string>): string {
  const encoded = (value: string): string =>
    encodeURIComponent(value)
      .replaceAll("%2C", ",")
      .replaceAll("%20", "+")
      .replace(/[!'()*]|\.$/g, (it) => `%${it.charCodeAt(0).toString(16)}`);
  const query = Object.entries(settings)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `${name}=${encoded(value)}`);
  return query.length > 0 ? `#${room}?${query.join("&")}` : `#${room}`;
}

export function ruleSettings({ size, superqueens, torus }: Rules): Record<string, string> {
  return { n: String(size), piece: superqueens ? "superqueen" : "", board: torus ? "torus" : "" };
}

export function squaresText(squares: number[], size: number): string {
  return squares
    .map((square) => `${Math.floor(square / size) + 1}-${(square % size) + 1}`)
    .join(",");
}
