import { calculatorRoom } from "./calculator/room";
import { countRoom } from "./count";
import { loadLibrary } from "./library/module";
import { type Room, Settings, readAddress } from "./parts/address";
import { quoted } from "./parts/words";
import { playRoom } from "./play/room";
import { watchRoom } from "./watch/room";

const BUILDERS = new Map([
  ["play", playRoom],
  ["watch", watchRoom],
  ["count", countRoom],
  ["pc1200", calculatorRoom],
]);

const rooms = new Map<string, Room>();
let current: Room | undefined;

function complain(text: string): void {
  document.getElementById("trouble")?.replaceChildren(text);
}

function follow(): void {
  const [wanted, settings] = readAddress();
  const name = BUILDERS.has(wanted) ? wanted : "play";
  const room = rooms.get(name) ?? (BUILDERS.get(name) ?? playRoom)();
  const previous = current;
  rooms.set(name, (current = room));
  if (room !== previous) {
    document.getElementById("room")?.replaceChildren(room.element);
    previous?.leave?.();
    document.title = `${room.title} · Bezzel`;
    if (previous) room.element.querySelector("h1")?.focus({ preventScroll: true });
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  complain("");
  try {
    if (wanted !== name && wanted !== "") throw new Error(`there is no page ${quoted(wanted)}`);
    room.enter(settings);
  } catch (error) {
    complain(`This link is broken: ${(error as Error).message}. Its settings were not used.`);
    room.enter(new Settings(new URLSearchParams()));
  }
}

loadLibrary().then(
  () => {
    addEventListener("hashchange", follow);
    follow();
  },
  (error: unknown) => {
    document.getElementById("room")?.replaceChildren();
    complain(
      `The library could not be loaded (${String(error)}). Reload the page; if that fails, ` +
        "this browser may lack WebAssembly SIMD, and a newer one is needed.",
    );
  },
);
