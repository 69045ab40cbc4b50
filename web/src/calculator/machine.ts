import { Calculator } from "../library/module";
import type { Face } from "../library/types";

export type Pace = "1977" | "flat-out" | "by-hand";

/** In milliseconds: how often a running program gets a turn, and how much of that it may use flat out. */
const [TURN, SLICE] = [20, 12];

/** A hidden tab gets few turns. It does not make up for more than this many seconds at once. */
const LONGEST_TURN = 2;

/** The calculator, and the clock that moves a running program on. */
export class Machine {
  readonly calculator = new Calculator();
  pace: Pace = "1977";
  /** A program waits while no one is in the room. */
  isAttended = true;
  private timer?: number;
  /** The part of a step that the last turn had left over. */
  private owed = 0;

  constructor(
    private readonly stepSeconds: number,
    private readonly onFace: (face: Face) => void,
  ) {}

  get face(): Face {
    return this.calculator.face(this.pace === "by-hand") as Face;
  }

  /** Shows the machine as it is now, and keeps it going while a program runs. */
  refresh(): void {
    const [{ face }, since] = [this, performance.now()];
    if (face.is_running && this.pace !== "by-hand" && this.isAttended) {
      this.timer ??= setTimeout(() => this.turn(since), TURN);
    } else {
      clearTimeout(this.timer);
      [this.timer, this.owed] = [undefined, 0];
    }
    this.onFace(face);
  }

  private turn(since: number): void {
    const start = performance.now();
    this.timer = undefined;
    if (this.pace === "1977") {
      this.owed += Math.min((start - since) / 1000, LONGEST_TURN) / this.stepSeconds;
      this.calculator.run(Math.floor(this.owed));
      this.owed %= 1;
    } else {
      while (this.calculator.run(500) && performance.now() < start + SLICE);
    }
    this.refresh();
  }
}
