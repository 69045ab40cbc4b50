import { Helper } from "../library/helper";
import type { Frame, Method, Outline, Rules } from "../library/types";
import { range } from "../parts/dom";

/** The frames fetched at once, before and after the one that is wanted. */
const [BEHIND, AHEAD] = [64, 448];

/** A search that can be looked at in any order. Its frames are numbered from 1, by step or by trial. */
export class Tape {
  private nearby = new Map<number, Frame>();

  private constructor(
    private readonly helper: Helper,
    readonly rules: Rules,
    readonly method: Method,
    private readonly unit: "steps" | "trials",
    readonly outline: Outline,
  ) {}

  /** Cancels what the helper was doing for another tape. */
  static async open(
    helper: Helper,
    rules: Rules,
    method: Method,
    unit: "steps" | "trials",
  ): Promise<Tape> {
    helper.cancel();
    return new Tape(helper, rules, method, unit, await helper.ask("outline", [rules, method]));
  }

  get length(): number {
    return this.outline.totals[this.unit];
  }

  /** `stride` is how far apart the next requests are likely to be. */
  async frame(number: number, stride: number): Promise<Frame | undefined> {
    if (!this.nearby.has(number)) {
      const around = range(BEHIND + AHEAD).map((index) => number + (index - BEHIND) * stride);
      const numbers = [...new Set(around.map((it) => Math.min(Math.max(it, 1), this.length)))];
      const frames = await this.helper.ask("frames", [
        this.rules,
        this.method,
        this.unit === "trials",
        numbers,
      ]);
      this.nearby = new Map(frames.map((frame) => [frame.counters[this.unit], frame]));
    }
    return this.nearby.get(number);
  }
}
