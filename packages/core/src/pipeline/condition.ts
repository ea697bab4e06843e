import { abortable } from '../clock.js';

/** Lets code wait for a state that other code changes. */
export class Condition {
  private readonly checks = new Set<() => void>();

  /** Call after each change that a waiter may care about. */
  notify(): void {
    for (const check of this.checks) check();
  }

  /** `isMet` is called at once and on each `notify`, until it is true. */
  async until(isMet: () => boolean, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    if (isMet()) return;
    let check = (): void => undefined;
    const met = new Promise<void>((resolve) => {
      check = () => {
        if (signal?.aborted || !isMet()) return;
        this.checks.delete(check);
        resolve();
      };
    });
    this.checks.add(check);
    try {
      await abortable(met, signal);
    } finally {
      this.checks.delete(check);
    }
  }
}
