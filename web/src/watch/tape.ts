import { range } from "../parts/dom";

/** The frames fetched at once, before and after the one that is wanted. */
const [BEHIND, AHEAD] = [64, 448];

/** A search that can be looked at in any order. Its frames are numbered from 1. */
export class Tape<Frame> {
  private nearby = new Map<number | undefined, Frame>();

  constructor(
    readonly length: number,
    private readonly fetch: (numbers: number[]) => Promise<Frame[]>,
  ) {}

  /** `stride` is how far apart the next requests are likely to be. */
  async frame(number: number, stride: number): Promise<Frame> {
    if (!this.nearby.has(number)) {
      const around = range(BEHIND + AHEAD).map((index) => number + (index - BEHIND) * stride);
      const numbers = [...new Set(around.map((it) => Math.min(Math.max(it, 1), this.length)))];
      const frames = await this.fetch(numbers);
      this.nearby = new Map(frames.map((frame, index) => [numbers[index], frame]));
    }
    const frame = this.nearby.get(number);
    if (!frame) throw new Error(`the search has no step ${number}`);
    return frame;
  }
}
