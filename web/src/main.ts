import { calculatorRoom } from "./calculator/room";
import { countRoom } from "./count";
import { loadLibrary } from "./library/module";
import { Settings, readLink } from "./parts/address";
import { AddressBar } from "./parts/address-bar";
import { copyButton } from "./parts/copy";
import { div, html } from "./parts/dom";
import type { Room, RoomBuilder } from "./parts/room";
import { message, quoted, reason } from "./parts/words";
import { playRoom } from "./play/room";
import { regionsRoom } from "./regions/room";
import { watchRoom } from "./watch/room";

const BUILDERS = new Map<string, RoomBuilder>([
  ["play", playRoom],
  ["regions", regionsRoom],
  ["watch", watchRoom],
  ["count", countRoom],
  ["pc1200", calculatorRoom],
]);

const rooms = new Map<string, Room>();
const addressBar = new AddressBar(() => current?.address() ?? "");
let current: Room | undefined;

function tell(trouble: string, remark = ""): void {
  document.getElementById("trouble")?.replaceChildren(...message(trouble));
  document.getElementById("remark")?.replaceChildren(remark);
}

function show(room: Room): void {
  const [previous, title] = [current, html("h1", { tabindex: -1 }, room.heading)];
  const copy = copyButton(
    "Copy link",
    () => new URL((room.link ?? room.address)(), location.href).href,
  );
  const heading = div("heading", title, copy, html("p", { class: "lede" }, room.lede));
  current = room;
  document.getElementById("room")?.replaceChildren(heading, room.element);
  document.title = `${room.title} · Bezzel`;
  previous?.leave?.();
  if (previous) title.focus({ preventScroll: true });
}

function follow(): void {
  const [wanted, query] = readLink(addressBar.read());
  const name = BUILDERS.has(wanted) ? wanted : "play";
  const onChange = (): void => {
    if (rooms.has(name) && rooms.get(name) === current) addressBar.refresh();
  };
  const room = rooms.get(name) ?? (BUILDERS.get(name) ?? playRoom)(onChange);
  rooms.set(name, room);
  if (room !== current) show(room);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  try {
    if (wanted !== name && wanted !== "") throw new Error(`there is no page ${quoted(wanted)}`);
    const settings = new Settings(query, room.settings);
    room.enter(settings);
    const [unknown] = settings.unknown;
    tell(
      "",
      unknown && `There is no setting ${quoted(unknown)} here; the rest of the link was used.`,
    );
  } catch (error) {
    tell(`This link is broken: ${reason(error)}. Its settings were not used.`);
    room.enter(new Settings());
  }
  addressBar.refresh();
}

loadLibrary().then(
  () => {
    addEventListener("hashchange", follow);
    // What is said of a link is stale once the room has been used.
    for (const name of ["click", "contextmenu", "input", "keydown"]) {
      document.getElementById("room")?.addEventListener(name, () => tell(""));
    }
    follow();
  },
  (error: unknown) => {
    document.getElementById("room")?.replaceChildren();
    tell(
      `The library could not be loaded (${String(error)}). Reload the page; if that fails, ` +
        "this browser may lack WebAssembly SIMD, and a newer one is needed.",
    );
  },
);
