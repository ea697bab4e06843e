import { abortable } from '../clock.js';

/** Runs jobs first come, first served, within a count and a sum of bytes. One always fits. */
export class Gate {
  private readonly maxJobs: number;
  private readonly maxBytes: number;
  private readonly queue = new Set<{ bytes: number; start: () => void }>();
  private jobs = 0;
  private bytes = 0;

  constructor(maxJobs: number, maxBytes = Infinity) {
    this.maxJobs = maxJobs;
    this.maxBytes = maxBytes;
  }

  async run<T>(bytes: number, signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    const ticket = { bytes, start: (): void => undefined };
    const started = new Promise<void>((start) => (ticket.start = start));
    this.queue.add(ticket);
    this.admit();
    try {
      await abortable(started, signal);
      signal.throwIfAborted();
      // A job that ignores the signal must not keep its place for ever.
      return await abortable(job(), signal);
    } finally {
      if (!this.queue.delete(ticket)) {
        this.jobs--;
        this.bytes -= bytes;
      }
      this.admit();
    }
  }

  private admit(): void {
    for (const ticket of this.queue) {
      const full = this.jobs >= this.maxJobs || this.bytes + ticket.bytes > this.maxBytes;
      if (full && this.jobs > 0) return;
      this.queue.delete(ticket);
      this.jobs++;
      this.bytes += ticket.bytes;
      ticket.start();
    }
  }
}
