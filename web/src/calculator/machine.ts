import { Helper } from "../library/helper";
import type { Face } from "../library/types";

export type Pace = "1977" | "flat-out" | "by-hand";

/** A hidden tab gets few turns. It does not make up for more than this many seconds at once. */
const LONGEST_TURN = 2;

/** The calculator in its worker, and the clock that moves a running program on. */
export class Machine {
  readonly helper = new Helper();
  private pace: Pace = "1977";
  private face?: Face;
  private isAttended = true;
  private isDriven = false;

  constructor(
    private readonly stepSeconds: number,
    private readonly onFace: (face: Face) => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  setPace(pace: Pace): void {
    this.pace = pace;
    void this.refresh();
  }

  /** A program waits while no one is in the room. */
  attend(isAttended: boolean): void {
    this.isAttended = isAttended;
    if (isAttended) void this.refresh();
  }

  /** Shows the machine as it is now, and sets it going if a program has started. */
  async refresh(): Promise<void> {
    try {
      await this.look();
      if (!this.isDriven) await this.drive();
    } catch (error) {
      this.onError(error);
    }
  }

  private async look(): Promise<void> {
    this.onFace((this.face = await this.helper.ask("face", [])));
  }

  private async drive(): Promise<void> {
    let [last, owed] = [performance.now(), 0];
    this.isDriven = true;
    try {
      while (this.face?.state === "running" && this.pace !== "by-hand" && this.isAttended) {
        const now = performance.now();
        owed += Math.min((now - last) / 1000, LONGEST_TURN) / this.stepSeconds;
        const steps = Math.floor(owed);
        [last, owed] = [now, owed - steps];
        const turn = new Promise((resolve) => setTimeout(resolve, 20));
        await this.helper.ask("run", [this.pace === "1977" ? steps : Infinity]);
        await this.look();
        await turn;
      }
    } finally {
      this.isDriven = false;
    }
  }
}
