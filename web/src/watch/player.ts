/** The most pictures a second. A faster pace passes over steps. */
const PICTURES = 25;

/** Calls `advance` at a pace, each time with the steps to go on by, until it gives false. */
export class Player {
  private run?: symbol;

  constructor(
    private readonly speed: () => number,
    private readonly advance: (stride: number) => Promise<boolean>,
    private readonly onChange: (isPlaying: boolean) => void,
  ) {}

  get isPlaying(): boolean {
    return this.run !== undefined;
  }

  async play(): Promise<void> {
    const run = (this.run = Symbol());
    this.onChange(true);
    try {
      while (this.run === run) {
        const stride = Math.ceil(this.speed() / PICTURES);
        const wait = new Promise((resolve) => setTimeout(resolve, (1000 * stride) / this.speed()));
        if (!(await this.advance(stride))) break;
        await wait;
      }
    } finally {
      if (this.run === run) this.pause();
    }
  }

  pause(): void {
    if (!this.isPlaying) return;
    this.run = undefined;
    this.onChange(false);
  }
}
