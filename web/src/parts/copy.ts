import { button, field } from "./controls";
import { html } from "./dom";

export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const element = button(label, () => void copy(text()), "copy");
  element.ariaLive = "polite";

  async function copy(copied: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(copied);
      element.textContent = "Copied";
      setTimeout(() => (element.textContent = label), 1500);
    } catch {
      offer(copied);
    }
  }
  return element;
}

/** A page that comes by plain HTTP, as from a school's own server, has no clipboard. */
function offer(text: string): void {
  const box = html("textarea", { rows: 5, readonly: true }, text);
  const close = html("form", { method: "dialog" }, html("button", {}, "Close"));
  const dialog = html(
    "dialog",
    { class: "card", "aria-label": "Copy" },
    field("Copy this", box),
    close,
  );
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  box.select();
}
