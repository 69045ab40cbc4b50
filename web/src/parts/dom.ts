// Building nodes. Strings become text nodes, and are never read as markup.

export type Child = Node | string;
type Attributes = Record<string, string | number | boolean | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function div(className: string, ...children: Child[]): HTMLDivElement {
  return html("div", { class: className }, ...children);
}

/** Leaves the same content alone, which a screen reader would otherwise say again. */
export function update(element: Element, ...children: Child[]): void {
  const next = html("div", {}, ...children.filter((it) => it !== "")).childNodes;
  const old = element.childNodes;
  if (old.length === next.length && [...old].every((it, i) => it.isEqualNode(next.item(i)))) return;
  element.replaceChildren(...next);
}

/** Whether typing there is text, and no command for the page. */
export function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, [type=text], dialog *");
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
