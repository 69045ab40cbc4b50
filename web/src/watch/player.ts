/** The most pictures a second. A faster pace passes over steps. */
const PICTURES = 25;

/** Calls `advance` at a pace, each time with the steps to go on by, until it gives false. */
export class Player {
  private timer?: number;

  constructor(
    private readonly speed: () => number,
    private readonly advance: (stride: number) => boolean,
    private readonly onChange: (isPlaying: boolean) => void,
  ) {}

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  play(): void {
    this.onChange(true);
    this.turn();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.onChange(false);
  }

  private turn(): void {
    const stride = Math.ceil(this.speed() / PICTURES);
    this.timer = setTimeout(() => this.turn(), (1000 * stride) / this.speed());
    if (!this.advance(stride)) this.pause();
  }
}
