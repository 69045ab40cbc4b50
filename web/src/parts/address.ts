// The part of the URL after #: a room, and its settings as a query.
import type { Rules } from "../library/types";
import { quoted } from "./words";

export interface Room {
  title: string;
  element: HTMLElement;
  /** Takes the settings of a link, or with none goes on as before. Throws, and changes nothing, at a bad one. */
  enter: (settings: Settings) => void;
  leave?: () => void;
}

export class Settings {
  constructor(private readonly query: URLSearchParams) {}

  get isEmpty(): boolean {
    return this.query.size === 0;
  }

  /** Refuses any other setting than these, and one that is given twice. */
  only(...names: string[]): void {
    for (const name of this.query.keys()) {
      if (this.query.getAll(name).length > 1) throw new Error(`${quoted(name)} is given twice`);
      if (!names.includes(name)) throw new Error(`there is no setting ${quoted(name)} here`);
    }
  }

  word<Word extends string>(name: string, words: readonly [Word, ...Word[]]): Word {
    const text = this.query.get(name) ?? words[0];
    const word = words.find((it) => it === text);
    if (word === undefined)
      throw new Error(`${name} should be ${words.join(" or ")}, not ${quoted(text)}`);
    return word;
  }

  number(name: string, largest: number, usual: number): number {
    const text = this.query.get(name) ?? String(usual);
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= largest) return Number(text);
    throw new Error(`${name} should be a whole number from 1 to ${largest}, not ${quoted(text)}`);
  }

  rules(largest: number, usual: number): Rules {
    return {
      size: this.number("n", largest, usual),
      superqueens: this.word("piece", ["queen", "superqueen"]) === "superqueen",
      torus: this.word("board", ["flat", "torus"]) === "torus",
    };
  }

  squares(name: string, size: number): number[] {
    const texts = (this.query.get(name) ?? "").split(",").filter((text) => text !== "");
    const squares = texts.map((text) => {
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

export const RULE_SETTINGS = ["n", "piece", "board"];

export function readAddress(): [room: string, settings: Settings] {
  const [room = "", ...query] = location.hash.slice(1).split("?");
  return [room, new Settings(new URLSearchParams(query.join("?")))];
}

export function squaresText(squares: number[], size: number): string {
  return squares
    .map((square) => `${Math.floor(square / size) + 1}-${(square % size) + 1}`)
    .join(",");
}

/** Adds nothing to the browser's history, so that Back leaves the room. Empty settings are left out. */
export function writeAddress(room: string, rules: Rules, more: Record<string, string> = {}): void {
  const piece = rules.superqueens ? "superqueen" : "";
  const all = { n: String(rules.size), piece, board: rules.torus ? "torus" : "", ...more };
  const query = Object.entries(all).filter(([, value]) => value !== "");
  try {
    history.replaceState(null, "", `#${room}?${query.map((it) => it.join("=")).join("&")}`);
  } catch {
    // Safari refuses when a key is held down. The next change is written again.
  }
}
