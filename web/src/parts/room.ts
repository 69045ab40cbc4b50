import type { Settings } from "./address";

export interface Room {
  title: string;
  heading: string;
  lede: string;
  element: HTMLElement;
  /** The names that its links may have. */
  settings: string[];
  /** Takes the settings of a link, or with none goes on as before. Throws, and changes nothing, at a bad one. */
  enter: (settings: Settings) => void;
  leave?: () => void;
  /** For the address bar. */
  address: () => string;
  /** For other people, if that is not the address. */
  link?: () => string;
}

/** `onChange` is to be called whenever the room's address may have changed. */
export type RoomBuilder = (onChange: () => void) => Room;
