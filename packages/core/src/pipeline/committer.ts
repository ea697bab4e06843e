import { backoffMs, sleep, type Clock } from '../clock.js';
import { hasCode } from '../errors.js';
import type { Commit, RetryListener } from '../transport/transport.js';
import type { OwnedPartition } from './owned-partition.js';

/** Keeps a commit under the megabyte that Kafka's offsets topic takes. */
const MAX_PARTITIONS_PER_COMMIT = 500;
/** A rebalance refuses a commit or two as a matter of course. */
const QUIET_ATTEMPTS = 3;

export interface CommitterOptions {
  clock: Clock;
  signal: AbortSignal;
  send: (commits: readonly Commit[]) => Promise<void>;
  onRetry: RetryListener;
  /** The commit may yet land, so this must give up every partition before it returns. */
  onFailure: (error: unknown) => void;
}

/** Sends one commit at a time, which carries the advances and new intents of all partitions. */
export class Committer {
  private readonly options: CommitterOptions;
  private readonly changed = new Set<OwnedPartition>();
  private busy = false;

  constructor(options: CommitterOptions) {
    this.options = options;
  }

  request(partition: OwnedPartition): void {
    this.changed.add(partition);
    if (this.busy) return;
    this.busy = true;
    // On a later tick, so that all the cuts of one read share a commit.
    Promise.resolve()
      .then(() => this.commitAll())
      .catch((error: unknown) => {
        this.options.onFailure(error);
        this.busy = false;
      });
  }

  private async commitAll(): Promise<void> {
    const { clock, signal, send, onRetry } = this.options;
    for (let refusals = 0, partitions; (partitions = this.takeChanged()).length > 0;) {
      const drafts = partitions.map((partition) => partition.draftCommit());
      try {
        await send(drafts.map((draft) => draft.commit));
      } catch (error) {
        if (!hasCode(error, 'COMMIT_REFUSED')) throw error;
        for (const partition of partitions) this.changed.add(partition);
        if (++refusals > QUIET_ATTEMPTS) onRetry(error, refusals);
        await sleep(clock, backoffMs(clock, refusals), signal);
        continue;
      }
      refusals = 0;
      for (const draft of drafts) draft.confirm();
    }
    this.busy = false;
  }

  private takeChanged(): OwnedPartition[] {
    const taken = [];
    for (const partition of this.changed) {
      if (taken.length === MAX_PARTITIONS_PER_COMMIT) break;
      this.changed.delete(partition);
      if (!partition.signal.aborted) taken.push(partition);
    }
    return taken;
  }
}
