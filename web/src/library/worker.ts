// Everything that may take long. A worker does one task at a time, in the order asked.
import * as wasm from "../../wasm/bezzel_web.js";
import type * as T from "./types";

export type Message = { news: unknown } | { value: unknown } | { error: string; crashed: boolean };
export type Tasks = typeof tasks;

/** How long the calculator runs before it looks at its keys again, in milliseconds. */
const CALCULATOR_SLICE = 25;

const send = (message: Message): void => postMessage(message);
const tell = (news: unknown): void => send({ news });

let machine: wasm.Calculator | undefined;
const calculator = (): wasm.Calculator => (machine ??= new wasm.Calculator());

const tasks = {
  completions: (puzzle: T.Puzzle, insist: boolean) => wasm.completions(puzzle, insist, tell),
  hint: (puzzle: T.Puzzle) => wasm.hint(puzzle) as T.Hint,
  read: (text: string, current: T.Puzzle, choices: T.Choices) =>
    wasm.read(text, current, choices) as T.Reading,
  count: (rules: T.Rules, unique: boolean) => wasm.count(rules, unique, tell) as T.Counts,
  outline: (rules: T.Rules, method: T.Method) => wasm.outline(rules, method) as T.Outline,
  frames: (rules: T.Rules, method: T.Method, byTrial: boolean, numbers: number[]) =>
    wasm.frames(rules, method, byTrial, Uint32Array.from(numbers)) as T.Frame[],
  colours: () => wasm.colours() as T.ColourClass,

  face: () => calculator().face() as T.Face,
  load: (text: string) => calculator().load(text),
  erase: () => calculator().erase(),
  press: (mnemonic: string) => calculator().press(mnemonic) as T.KeyResponse,
  keyIn: (script: string) => calculator().key_in(script) as T.KeyResponse,
  run(steps: number): void {
    const end = performance.now() + CALCULATOR_SLICE;
    for (let left = steps; left > 0 && performance.now() < end; left -= 500) {
      if (!calculator().run(Math.min(left, 500))) return;
    }
  },
};

onmessage = ({ data }: MessageEvent<unknown>): void => {
  if (data instanceof WebAssembly.Module) {
    wasm.initSync({ module: data });
    return;
  }
  const [name, ...args] = data as [keyof Tasks, ...unknown[]];
  try {
    send({ value: (tasks[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    const crashed = error instanceof WebAssembly.RuntimeError;
    send({ error: error instanceof Error ? error.message : String(error), crashed });
  }
};
