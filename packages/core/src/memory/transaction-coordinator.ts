import type { Clock } from '../clock.js';
import { MillraceError } from '../errors.js';
import type { PartitionLog, TransactionTag } from './partition-log.js';

export interface OpenTransaction {
  readonly tag: TransactionTag;
  readonly logs: Set<PartitionLog>;
  /** Each is told whether the transaction committed. */
  readonly onEnd: ((committed: boolean) => void)[];
}

/** Keeps one holder for each transactional id. */
export class TransactionCoordinator {
  private readonly holders = new Map<string, TransactionHolder>();

  constructor(private readonly clock: Clock) {}

  /** Fences the id's earlier holder. */
  init(transactionalId: string, timeoutMs: number): TransactionHolder {
    this.holders.get(transactionalId)?.fence('a newer writer took its id');
    const holder = new TransactionHolder(transactionalId, timeoutMs, this.clock);
    this.holders.set(transactionalId, holder);
    return holder;
  }
}

/** One epoch of a transactional id. */
export class TransactionHolder {
  private open: OpenTransaction | undefined;
  private fencedBecause: string | undefined;

  constructor(
    private readonly id: string,
    private readonly timeoutMs: number,
    private readonly clock: Clock,
  ) {}

  /** The open transaction, begun now if there is none. */
  current(): OpenTransaction {
    this.throwIfFenced();
    const onTimeout = (): void =>
      this.fence(`its transaction was open for over ${this.timeoutMs} ms`);
    return (this.open ??= {
      tag: {},
      logs: new Set(),
      onEnd: [this.clock.schedule(this.timeoutMs, onTimeout)],
    });
  }

  end(outcome: 'commit' | 'abort'): void {
    this.throwIfFenced();
    if (!this.open) return;
    const { tag, logs, onEnd } = this.open;
    this.open = undefined;
    tag.outcome = outcome;
    for (const log of logs) log.appendMarker(tag);
    for (const tell of onEnd) tell(outcome === 'commit');
  }

  fence(reason: string): void {
    if (this.fencedBecause) return;
    this.end('abort');
    this.fencedBecause = reason;
  }

  private throwIfFenced(): void {
    if (!this.fencedBecause) return;
    throw new MillraceError(
      'PRODUCER_FENCED',
      `The writer with transactional id ${this.id} is fenced, as ${this.fencedBecause}. Close it.`,
    );
  }
}
