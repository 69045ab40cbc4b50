import { type Calculator, checkKept } from "../library/module";
import type { Kept } from "../library/types";
import { troubleLine } from "../parts/controls";
import { update } from "../parts/dom";
import { History } from "../parts/history";

const NAME = "bezzel.pc1200";
const LONGEST_HISTORY = 100;

/** Browsers hold this for years, so every later page must read it. */
interface Stored {
  format: number;
  present: Kept;
  past: Kept[];
  future: Kept[];
  /** The text of the paste box. */
  draft: string;
}

/** Keeps the program and the memories in the browser, with the programs that came before. */
export class Keeper {
  readonly history: History<Kept>;
  readonly trouble = troubleLine();
  draft = "";
  /** What the storage held when this page last read or wrote it. */
  private seen: string | null = null;
  private saved = "";

  constructor(
    private readonly calculator: Calculator,
    onTravel: () => void,
  ) {
    const history = (this.history = new History(calculator.kept() as Kept, () => {
      calculator.restore(history.present);
      onTravel();
    }));
    this.attempt(() => {
      const stored = this.read();
      if (stored)
        Object.assign(history, {
          present: stored.present,
          past: stored.past,
          future: stored.future,
        });
      this.draft = stored?.draft ?? "";
    });
    calculator.restore(history.present);
    history.show();
    this.saved = this.text();
  }

  /** A new program can be undone. Changes in a row with the same `gesture` are undone as one. */
  keep(gesture?: object): void {
    const [{ history }, kept] = [this, this.calculator.kept() as Kept];
    if (kept.listing === history.present.listing) history.present = kept;
    else history.change(kept, gesture);
    if (this.text() !== this.saved) this.attempt(() => this.save());
  }

  private save(): void {
    const { history } = this;
    // Another tab may have stored programs that this one has never had.
    const other = localStorage.getItem(NAME) === this.seen ? undefined : this.read();
    const known = new Set(statesOf(history).map((it) => it.listing));
    const strangers = other ? statesOf(other).filter((it) => !known.has(it.listing)) : [];
    history.past = [...strangers, ...history.past.slice(-LONGEST_HISTORY)];
    history.show();
    localStorage.setItem(NAME, this.text());
    this.seen = this.saved = this.text();
    update(this.trouble);
  }

  /** What cannot be read is set aside, so that it is not written over. */
  private read(): Stored | undefined {
    const text = (this.seen = localStorage.getItem(NAME));
    if (text === null) return undefined;
    try {
      const stored = JSON.parse(text) as Stored;
      if (stored.format !== 1 || typeof stored.draft !== "string")
        throw new Error("another format");
      for (const kept of statesOf(stored)) checkKept(kept);
      return stored;
    } catch {
      localStorage.setItem(`${NAME}.unreadable`, text);
      update(
        this.trouble,
        `The stored program could not be read. It is set aside in this browser’s storage, as ${NAME}.unreadable.`,
      );
      return undefined;
    }
  }

  private text(): string {
    const [{ present, past, future }, { draft }] = [this.history, this];
    return JSON.stringify({ format: 1, present, past, future, draft } satisfies Stored);
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch {
      update(
        this.trouble,
        "This browser’s storage is full or turned off, so a reload will lose the program. Save it, or copy a link.",
      );
    }
  }
}

function statesOf({ past, future, present }: Pick<Stored, "past" | "future" | "present">): Kept[] {
  return [...past, ...future, present];
}
