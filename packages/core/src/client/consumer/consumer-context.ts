import type { Clock } from '../../clock.js';
import type { ConsumerEvents, ConsumerSettings } from './consumer-options.js';
import type { Inbox } from './inbox.js';
import type { Pauses } from './pauses.js';

/** What the parts of one consumer share. */
export interface ConsumerContext {
  readonly settings: ConsumerSettings;
  readonly clock: Clock;
  readonly inbox: Inbox;
  /** Keyed by `topicKey`. */
  readonly pauses: Pauses;
  /** How many calls of the user's rebalance listener are under way. */
  listenerCalls: number;
  followPauses(): void;
  emit<Name extends keyof ConsumerEvents>(event: Name, detail: ConsumerEvents[Name]): void;
  /** Has the reading loop throw this, from now until the next `subscribe` or `assign`. */
  fail(error: unknown): void;
}
