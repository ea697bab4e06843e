import { MillraceError, sleep, type Clock, type MemoryTransport } from '@millrace/core';
import type { MemoryStore, ObjectStore } from '@millrace/cos';
import type { Random } from './random.js';

export const MAX_LATENESS_MS = 3000;

const FAULTS = ['fail', 'lose-ack', 'land-late', 'crash-before', 'crash-after'] as const;

export interface StoreFaults {
  random: Random;
  /** The world's clock, which no crash stops. */
  clock: Clock;
  /** Counts the fault, and says whether to cause it. */
  strikes(kind: string): boolean;
  crash(): void;
}

/** The store as one process sees it: slow, unreliable, and out of reach while that is frozen. */
export function faultyStore(
  store: MemoryStore,
  process: MemoryTransport,
  faults: StoreFaults,
): ObjectStore {
  const { random } = faults;
  const travel = (): Promise<void> => sleep(process.clock, random.pick([0, 0, 5, 40, 300]));
  const outage = (): Error => new MillraceError('STORE_DOWN', 'No answer.', { retriable: true });
  return {
    async put(key, given) {
      const body = Buffer.from(given);
      await travel();
      const choice = random.pick(FAULTS);
      const fault = faults.strikes(`upload ${choice}`) ? choice : undefined;
      const arrives = !fault || fault === 'lose-ack' || fault === 'crash-after';
      const created = arrives && (await store.put(key, body));
      if (fault === 'land-late') {
        faults.clock.schedule(random.between(1, MAX_LATENESS_MS), () => void store.put(key, body));
      }
      if (fault?.startsWith('crash')) faults.crash();
      await travel();
      if (fault) throw outage();
      return created;
    },
    async get(key) {
      await travel();
      if (faults.strikes('download fail')) throw outage();
      return store.get(key);
    },
    async *list(prefix) {
      await travel();
      if (faults.strikes('listing fail')) throw outage();
      yield* store.list(prefix);
    },
  };
}
