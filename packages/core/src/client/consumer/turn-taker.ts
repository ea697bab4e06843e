const TURN_MS = 10;
/** The most records between two looks at the time, while they pass quickly. */
const MAX_STRIDE = 16;

/**
 * A loop over fetched records awaits only resolved promises, which would starve heartbeats and the
 * rest of the process. This says when the event loop is due a turn.
 */
export class TurnTaker {
  private stride = 1;
  private countdown = 1;
  private lookedAt = 0;
  private turnedAt = performance.now();

  /** Call it once for each record. */
  isDue(): boolean {
    return --this.countdown <= 0 && this.look();
  }

  /** Call it before each batch or poll. */
  look(): boolean {
    const now = performance.now();
    this.stride = now - this.lookedAt < 1 ? Math.min(this.stride * 2, MAX_STRIDE) : 1;
    this.countdown = this.stride;
    this.lookedAt = now;
    const isDue = now - this.turnedAt >= TURN_MS;
    if (isDue) this.countdown = 0;
    return isDue;
  }

  async giveTurn(): Promise<void> {
    await new Promise(setImmediate);
    this.turnedAt = performance.now();
  }
}
