import { isRetriable } from '@millrace/core';

const MIN_PATIENCE_MS = 3000;
const BYTES_PER_MS = 10 * 1024;

/**
 * Sends a request again beside one that is overdue, so that a dead connection costs seconds and not
 * the whole timeout. The first is left to run, as a store that is merely slow will still answer it.
 */
export class Hedger {
  /** About the slowest of the recent answers. It keeps a slow link from being sent everything twice. */
  #slowestMs = 0;

  /** `send` must be safe to repeat. Whatever is still running at the end is aborted. */
  async race<T>(
    bytes: number,
    signal: AbortSignal,
    send: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const first = new AbortController();
    let hedge: AbortController | undefined;
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<T>((resolve, reject) => {
        const launch = (attempt: AbortController): void => {
          const startedAt = performance.now();
          send(attempt.signal).then(
            (result) => {
              this.#slowestMs = Math.max(performance.now() - startedAt, this.#slowestMs * 0.9);
              resolve(result);
            },
            (error: unknown) => {
              const isFinal = attempt === first || !(attempt.signal.aborted || isRetriable(error));
              if (isFinal) reject(error instanceof Error ? error : new Error(String(error)));
            },
          );
          const patienceMs = Math.max(MIN_PATIENCE_MS + bytes / BYTES_PER_MS, this.#slowestMs * 3);
          timer = setTimeout(() => {
            hedge?.abort();
            launch((hedge = new AbortController()));
          }, patienceMs);
        };
        signal.addEventListener('abort', () => reject(signal.reason as Error));
        launch(first);
      });
    } finally {
      clearTimeout(timer);
      // Making an abort's error is costly, and the usual request has nothing left to abort.
      if (hedge ?? signal.aborted) for (const attempt of [first, hedge]) attempt?.abort();
    }
  }
}
