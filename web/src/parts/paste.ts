import { Cancelled, Helper } from "../library/helper";
import { readLink } from "./address";
import { button, field, troubleLine } from "./controls";
import { type Child, div, html, update } from "./dom";
import { message, reason } from "./words";

const LONGEST = 4_000_000;
/** The library's advice that is for the command line. */
const OPTION = /; (remove it, and )?give (it|that) as an option$/;
const LINK = /^\S*?(#(?:play|watch|count|pc1200|regions)\b\S*)$/;

/** What came of reading the text. It is shown until the text changes, or it no longer `holds`. */
export interface Outcome {
  notes: Child[];
  trouble?: string;
  holds?: () => boolean;
}

/** It takes the text, or the settings of one of the room's own links. */
export type Reader = (
  source: string | URLSearchParams,
  helper: Helper,
) => Outcome | Promise<Outcome>;

interface Labels {
  room: string;
  summary: string;
  label: string;
  placeholder: string;
  action: string;
}

export class PasteBox {
  readonly text: HTMLTextAreaElement;
  readonly element: HTMLDetailsElement;
  private outcome?: Outcome;
  private readonly helper = new Helper();
  private readonly submit: HTMLButtonElement;
  private readonly notes = html("div", { class: "notes", role: "status" });
  private readonly trouble = troubleLine();

  constructor(
    private readonly labels: Labels,
    reader: Reader,
    ...more: Child[]
  ) {
    const { summary, label, placeholder, action } = labels;
    this.text = html("textarea", {
      rows: 5,
      spellcheck: "false",
      autocapitalize: "off",
      wrap: "off",
      placeholder,
    });
    this.text.addEventListener("input", () => this.reset());
    this.submit = button(action, () => void this.read(reader));
    const body = div(
      "stack",
      field(label, this.text),
      div("row", this.submit, ...more),
      this.trouble,
      this.notes,
    );
    this.element = html("details", { class: "card" }, html("summary", {}, summary), body);
  }

  /** Reads the text, as its own button does or in some other way. */
  async read(reader: Reader, text = this.text.value): Promise<void> {
    this.submit.focus({ preventScroll: true });
    this.reset();
    try {
      this.outcome = await this.outcomeOf(text, reader);
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.outcome = {
        notes: [],
        trouble: reason(error).replace(OPTION, "; remove that from the text"),
      };
    }
    update(this.trouble, ...message(this.outcome.trouble ?? ""));
    this.notes.replaceChildren(...this.outcome.notes);
    this.check();
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** To be called when the room has changed. */
  check(): void {
    if (this.outcome?.holds?.() === false) this.reset();
  }

  private reset(): void {
    this.helper.cancel();
    this.outcome = undefined;
    update(this.trouble);
    update(this.notes);
  }

  private outcomeOf(text: string, reader: Reader): Outcome | Promise<Outcome> {
    if (text.length > LONGEST) throw new Error("that is over 4 million characters; paste less");
    const [, link] = LINK.exec(text.trim()) ?? [];
    if (!link) return reader(text, this.helper);
    const [room, query] = readLink(link);
    return room === this.labels.room
      ? reader(query, this.helper)
      : elsewhere("That is a link to another room.", link);
  }
}

export function elsewhere(what: string, href: string): Outcome {
  return { notes: [html("p", {}, `${what} `, html("a", { href }, "Open it there"), ".")] };
}
