import { MillraceError, type Clock, type Transport } from '@millrace/core';
import type { Limits } from '../limits.js';
import type { Budget } from '../state/budget.js';

export interface EngineStats {
  /** Different queries that are open. */
  queries: number;
  /** Reads of a topic's history that were started. */
  replays: number;
  /** Records parsed, on any thread. A record that serves many queries counts once. */
  records: number;
  recordsOnWorkers: number;
  /** Worker threads that are running. */
  workers: number;
  /** Why a worker thread last failed to start, which left its work to the main thread. */
  workerFailure?: string;
  /** The estimated memory of all queries' state on this thread. */
  stateBytes: number;
}

export interface WorkerSettings {
  count: number;
  minRecords: number;
  file: string | URL | undefined;
}

/** What all the parts of one engine share. */
export interface EngineContext {
  readonly limits: Limits;
  readonly budget: Budget;
  readonly workers: WorkerSettings;
  readonly updateIntervalMs: number;
  readonly clock: Clock;
  readonly stats: Omit<EngineStats, 'stateBytes'>;
  readonly onRetry: ((error: unknown, attempt: number) => void) | undefined;
  /** Makes `close` wait for work that never rejects. */
  track(work: Promise<void>): void;
}

export interface TopicSource {
  readonly transport: Transport;
  readonly topic: string;
}

export function transportClosed({ topic }: TopicSource): MillraceError {
  return new MillraceError('CLOSED', `The transport was closed under a query of ${topic}.`);
}
