import type { Plan } from '../language/plan.js';
import { QueryState } from '../state/query-state.js';
import type { EngineContext } from './context.js';
import { TimeSlicer } from './time-slicer.js';

/** While history is read, results change all the time and nobody needs each of them. */
export const REPLAY_UPDATE_MS = 100;

/** A result that is costly to make is made less often: this many times its cost apart. */
const REST_PER_WORK = 10;

export interface QueryListener {
  /** Whether it wants results on the way, and not only the last. */
  readonly isLive: boolean;
  /** The result or the progress may have changed. */
  onChange(): void;
  onFailure(error: unknown): void;
}

/** The state of one query on one topic, for all who asked it. */
export class SharedQuery {
  readonly state: QueryState;
  readonly listeners = new Set<QueryListener>();
  /** How much of its history has been read, from 0 to 1. */
  progress = 0;
  private json: string | undefined;
  private preparing: Promise<void> | undefined;
  private prepareMs = 0;
  private renderMs = 0;
  private notifiedAt = performance.now();
  private cancelNotice: (() => void) | undefined;

  constructor(
    readonly plan: Plan,
    private readonly context: EngineContext,
    private readonly onEnd: () => void,
  ) {
    this.state = new QueryState(plan, context.limits, context.budget, {
      onChange: () => {
        this.json = undefined;
        this.notifySoon();
      },
      onFailure: (error) => {
        this.end();
        for (const listener of this.listeners) listener.onFailure(error);
      },
    });
  }

  get isReplayed(): boolean {
    return this.progress === 1;
  }

  get isWatched(): boolean {
    for (const listener of this.listeners) if (listener.isLive) return true;
    return false;
  }

  setProgress(progress: number): void {
    if (this.state.isEnded) return;
    this.progress = progress;
    if (!this.isReplayed) return this.notifySoon();
    this.cancelNotice?.();
    this.notify();
  }

  /** Does most of the work of the next `render`, without stalling the event loop. */
  async prepare(): Promise<void> {
    const { answer } = this.state;
    if (this.json !== undefined || !answer.prepare) return;
    await (this.preparing ??= new TimeSlicer().complete(answer.prepare()).then((tookMs) => {
      this.prepareMs = tookMs;
      this.preparing = undefined;
    }));
  }

  /** The current result as JSON. A failure to make it ends the query for everyone. */
  render(): string {
    if (this.json !== undefined) return this.json;
    const began = performance.now();
    try {
      return (this.json = this.state.answer.render());
    } catch (error) {
      this.state.fail(error);
      throw error;
    } finally {
      this.renderMs = performance.now() - began;
    }
  }

  leave(listener: QueryListener): void {
    this.listeners.delete(listener);
    if (this.listeners.size > 0 || this.state.isEnded) return;
    this.state.release();
    this.end();
  }

  private end(): void {
    this.cancelNotice?.();
    this.onEnd();
  }

  // This paces work, so it keeps real time whatever the engine's clock.
  private notifySoon(): void {
    if (this.cancelNotice) return;
    const pauseMs = Math.max(
      this.context.updateIntervalMs,
      this.isReplayed ? 0 : REPLAY_UPDATE_MS,
      (this.prepareMs + this.renderMs) * REST_PER_WORK,
    );
    const waitMs = this.notifiedAt + pauseMs - performance.now();
    if (waitMs > 0) {
      const timer = setTimeout(() => this.notify(), waitMs);
      this.cancelNotice = () => clearTimeout(timer);
    } else {
      const immediate = setImmediate(() => this.notify());
      this.cancelNotice = () => clearImmediate(immediate);
    }
  }

  private notify(): void {
    this.cancelNotice = undefined;
    this.notifiedAt = performance.now();
    for (const listener of this.listeners) listener.onChange();
  }
}
