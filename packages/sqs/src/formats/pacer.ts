import { setImmediate } from 'node:timers/promises';

const BYTES_PER_TURN = 256 * 1024;
/** What a record costs beyond its bytes, such as setting up a cipher. */
const BYTES_PER_RECORD = 1024;

/** Lets a long loop give the event loop a turn: `if (pacer.isDue(bytes)) await pacer.rest()`. */
export class Pacer {
  private work = 0;

  isDue(recordBytes: number): boolean {
    this.work += recordBytes + BYTES_PER_RECORD;
    return this.work >= BYTES_PER_TURN;
  }

  rest(): Promise<void> {
    this.work = 0;
    return setImmediate();
  }
}
