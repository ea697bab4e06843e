import { abortable, backoffMs, sleep, type Clock } from '../clock.js';
import { isRetriable, MillraceError } from '../errors.js';
import { sharedController } from '../signals.js';
import type { RetryListener } from '../transport/transport.js';
import type { MemoryRequest, Fault, FaultHook } from './faults.js';

/** What a process has opened. */
export interface Resource {
  close(): unknown;
  /** Told when the process freezes and when it runs again. */
  setFrozen?(frozen: boolean): void;
}

/** One client process of a memory cluster: it sends requests, and can stall or crash. */
export class MemoryProcess {
  /** Its timers wait while the process is stalled, and never fire after a crash. */
  readonly clock: Clock;
  readonly hooks = new Set<FaultHook>();
  readonly resources = new Set<Resource>();
  private state: 'running' | 'stalled' | 'crashed' = 'running';
  private backlog: (() => void)[] = [];
  private readonly closing = sharedController();

  constructor(
    private readonly clusterClock: Clock,
    private readonly parent?: MemoryProcess,
  ) {
    this.clock = {
      now: () => clusterClock.now(),
      schedule: (delayMs, callback) => {
        let cancelled = false;
        const cancel = clusterClock.schedule(delayMs, () =>
          this.run(() => cancelled || callback()),
        );
        return () => {
          cancelled = true;
          cancel();
        };
      },
    };
  }

  get frozen(): boolean {
    return this.state !== 'running';
  }

  get closed(): AbortSignal {
    return this.closing.signal;
  }

  setState(state: 'running' | 'stalled' | 'crashed'): void {
    if (this.state === 'crashed') return;
    const wasFrozen = this.frozen;
    this.state = state;
    if (this.frozen !== wasFrozen)
      for (const resource of this.resources) resource.setFrozen?.(this.frozen);
    for (const task of this.backlog.splice(0)) this.run(task);
  }

  /** Runs the task on a later tick, once the process is running. */
  post(task: () => unknown): void {
    void Promise.resolve().then(() => this.run(task));
  }

  /** Resolves once the process is running. */
  turn(): Promise<void> {
    return new Promise((resolve) => this.run(resolve));
  }

  /** Sends one request. `effect` is the cluster's handling of it. */
  async request<T>(
    call: MemoryRequest,
    effect: () => T | Promise<T>,
    signal = this.closed,
  ): Promise<T> {
    while (this.frozen) await this.turn();
    signal.throwIfAborted();
    const fault = this.faultFor(call);
    while (this.frozen as boolean) await this.turn();
    try {
      const answer = this.deliver(call, fault, effect, signal);
      return await (answer instanceof Promise ? abortable(answer, signal) : answer);
    } finally {
      while (this.frozen as boolean) await this.turn();
    }
  }

  /** Sends a request until it is answered, fails for good or past the deadline, or is aborted. */
  async persist<T>(
    call: MemoryRequest,
    effect: () => T,
    signal: AbortSignal,
    onRetry?: RetryListener,
    deadline = Infinity,
  ): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.request(call, effect, signal);
      } catch (error) {
        if (signal.aborted || !isRetriable(error) || this.clock.now() >= deadline) throw error;
        onRetry?.(error, attempt);
        await sleep(this.clock, backoffMs(this.clock, attempt), signal);
      }
    }
  }

  close(): void {
    this.closing.abort(closedError('transport'));
    for (const resource of this.resources) resource.close();
    this.resources.clear();
  }

  private run(task: () => unknown): void {
    if (this.state === 'running') task();
    else if (this.state === 'stalled') this.backlog.push(task);
  }

  private faultFor(call: MemoryRequest): Fault | undefined {
    for (const hook of this.hooks) {
      const fault = hook(call);
      if (fault) return fault;
    }
    return this.parent?.faultFor(call);
  }

  private deliver<T>(
    call: MemoryRequest,
    fault: Fault | undefined,
    effect: () => T | Promise<T>,
    signal: AbortSignal,
  ): T | Promise<T> {
    const land = async (): Promise<T> => effect();
    const landUnheard = (): void => void land().catch(() => undefined);
    switch (fault?.type) {
      case undefined:
        return effect();
      case 'fail':
        throw fault.error ?? scripted(call, 'COMMIT_REFUSED', 'was refused');
      case 'delay':
        return sleep(this.clusterClock, fault.delayMs, signal).then(land);
      case 'crash':
        landUnheard();
        this.setState('crashed');
        break;
      case 'lose-ack':
        landUnheard();
        break;
      case 'land-late':
        this.clusterClock.schedule(fault.delayMs, landUnheard);
    }
    throw scripted(call, 'COMMIT_UNCERTAIN', 'got no answer');
  }
}

export function closedError(what: string): MillraceError {
  return new MillraceError('CLOSED', `This ${what} is closed. Make a new one.`);
}

function scripted(
  { operation }: MemoryRequest,
  commitCode: string,
  outcome: string,
): MillraceError {
  const code = operation === 'commit' ? commitCode : 'BROKER_UNAVAILABLE';
  return new MillraceError(code, `The ${operation} request ${outcome}, by a scripted fault.`, {
    retriable: true,
  });
}
