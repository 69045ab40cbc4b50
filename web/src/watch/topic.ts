import type { Rules } from "../library/types";
import type { Settings } from "../parts/address";

/** A part of the Watch room, for one family of methods. */
export interface Topic {
  title: string;
  largest: number;
  /** Their titles, by their names in a link. */
  methods: Map<string, string>;
  element: HTMLElement;
  /** Takes its own settings from `link`, if there is one. Throws, and changes nothing, at a bad one. */
  open: (rules: Rules, method: string, link?: Settings) => void;
  settings: () => Record<string, string>;
  pause?: () => void;
}

export function titlesOf(methods: Record<string, { title: string }>): Map<string, string> {
  return new Map(Object.entries(methods).map(([name, { title }]) => [name, title]));
}
