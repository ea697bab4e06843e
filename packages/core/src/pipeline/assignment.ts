import { partitionKey, type TopicPartition } from '../records/message.js';
import { sharedController, withDeadline } from '../signals.js';
import { recordsBetween } from '../transport/records-between.js';
import type { Reader, ReadFailure, ReadResult } from '../transport/transport.js';
import type { Cluster } from './cluster.js';
import type { Committer } from './committer.js';
import { Condition } from './condition.js';
import { dataLoss, lossCodeOf } from './data-loss.js';
import { deliver } from './delivery.js';
import { Gate } from './gate.js';
import { HeldMemory } from './held-memory.js';
import type { Monitor } from './monitor.js';
import type { Settings } from './options.js';
import { OwnedPartition } from './owned-partition.js';
import { PartitionLoader, type LoadedPartition } from './partition-loader.js';
import { ReadScheduler } from './read-scheduler.js';
import type { Segment } from './sink.js';

const MAX_READ_AHEAD_BYTES = 16 * 1024 * 1024;

/** One spell of owning a partition. */
interface Claim {
  readonly id: TopicPartition;
  readonly controller: AbortController;
  readonly committer: Committer;
  /** Set once loaded. */
  partition?: OwnedPartition;
  leaving?: boolean;
}

export interface AssignmentOptions {
  cluster: Cluster;
  settings: Settings;
  monitor: Monitor;
  budgetBytes: number;
  /** Where to stop reading a partition whose log now ends at `endOffset`. */
  stopOffset: (partition: TopicPartition, endOffset: number) => number;
  onError: (error: unknown) => void;
}

/** Reads, cuts and writes the partitions that this process owns in one cluster. */
export class Assignment {
  readonly memory = new HeldMemory();
  readonly changed = new Condition();
  private readonly options: AssignmentOptions;
  private readonly claims = new Map<string, Claim>();
  private readonly closed = sharedController();
  private readonly loader: PartitionLoader;
  private readonly reader: Reader;
  private readonly scheduler: ReadScheduler;
  private readonly writes: Gate;

  constructor(options: AssignmentOptions) {
    const { cluster, settings, monitor, budgetBytes } = options;
    const readAheadBytes = Math.min(Math.ceil(budgetBytes / 8), MAX_READ_AHEAD_BYTES);
    // A sink makes about one copy of each segment that it is writing.
    const writingBytes = budgetBytes / 4;
    const heldBytes = budgetBytes - readAheadBytes - writingBytes;
    const onRetry = monitor.retryListener('read');
    this.options = options;
    this.loader = new PartitionLoader(cluster, settings, monitor);
    this.reader = cluster.transport.openReader({ maxBufferedBytes: readAheadBytes, onRetry });
    this.scheduler = new ReadScheduler(this.reader, this.memory, heldBytes, monitor.clock);
    this.writes = new Gate(settings.maxConcurrentWrites, writingBytes);
    this.read().catch((error: unknown) => {
      if (!this.closed.signal.aborted) options.onError(error);
    });
  }

  get ids(): TopicPartition[] {
    return [...this.claims.values()].map((claim) => claim.id);
  }

  get partitions(): OwnedPartition[] {
    return [...this.claims.values()].flatMap((claim) => claim.partition ?? []);
  }

  /** Every partition has been stored up to its stop offset. */
  get finished(): boolean {
    for (const { partition } of this.claims.values()) {
      if (!partition?.cutter.finished || !partition.settled) return false;
    }
    return true;
  }

  add(ids: readonly TopicPartition[], committer: Committer, restartAt?: number): void {
    if (ids.length === 0) return;
    this.abandon(ids);
    const loading = this.loader.load(ids, this.closed.signal);
    ids.forEach((id, index) => {
      const claim: Claim = { id, controller: sharedController(), committer };
      const { signal } = claim.controller;
      this.claims.set(partitionKey(id), claim);
      const start = async (): Promise<void> => {
        const finishLoad = (await loading)[index];
        signal.throwIfAborted();
        const loaded = await finishLoad?.(signal, restartAt);
        if (loaded && !signal.aborted) this.start(claim, loaded);
      };
      start().catch((error: unknown) => this.fail(claim, error));
    });
  }

  /** Flushes and commits the partitions, for no longer than the shutdown timeout, and drops them. */
  async handOver(ids: readonly TopicPartition[]): Promise<void> {
    const { settings, monitor } = this.options;
    const claims = ids.flatMap((id) => this.claims.get(partitionKey(id)) ?? []);
    for (const claim of claims) {
      claim.leaving = true;
      if (claim.partition) claim.partition.drain();
      else this.drop(claim);
    }
    const isUnsettled = ({ partition }: Claim): boolean => partition?.settled === false;
    await withDeadline(monitor.clock, settings.shutdownTimeoutMs, (deadline) =>
      this.changed.until(() => !claims.some(isUnsettled), deadline),
    ).catch(() => {
      monitor.emit('flushTimedOut', { partitions: claims.filter(isUnsettled).map(({ id }) => id) });
    });
    for (const claim of claims) this.drop(claim);
  }

  /** Drops the partitions at once. Their intents are committed, so their next owner replays them. */
  abandon(ids: readonly TopicPartition[]): void {
    for (const id of ids) {
      const claim = this.claims.get(partitionKey(id));
      if (claim) this.drop(claim);
    }
  }

  async close(): Promise<void> {
    this.closed.abort();
    this.abandon(this.ids);
    await this.reader.close();
  }

  private start(claim: Claim, loaded: LoadedPartition): void {
    const { cluster, monitor, stopOffset } = this.options;
    const { sink, flush } = cluster.destinationOf(claim.id.topic);
    const { signal } = claim.controller;
    claim.partition = new OwnedPartition({
      ...loaded,
      flush,
      signal,
      ordered: sink.ordered ?? true,
      recycles:
        sink.keepsNoRecords === true &&
        !this.options.settings.transform &&
        !this.options.settings.deadLetter,
      stopOffset: stopOffset(claim.id, loaded.endOffset),
      clock: monitor.clock,
      memory: this.memory,
      recordsBetween: (start, end) => recordsBetween(cluster.transport, claim.id, start, end),
      deliver: (segment, bytes) => this.write(segment, bytes, signal),
      needsCommit: (partition) => claim.committer.request(partition),
      onChange: (partition) => {
        this.scheduler.update(partition);
        this.changed.notify();
      },
      onError: (error) => this.fail(claim, error),
    });
    this.scheduler.add(claim.partition);
    this.changed.notify();
  }

  private async write(segment: Segment, bytes: number, signal: AbortSignal): Promise<void> {
    const { cluster, settings, monitor } = this.options;
    const { id, topic, partition, startOffset, endOffset, replayed } = segment;
    await deliver(segment, {
      sink: cluster.destinationOf(topic).sink,
      deadLetter: settings.deadLetter,
      transform: settings.transform,
      monitor,
      signal,
      admit: (attempt) => this.writes.run(bytes, signal, attempt),
    });
    const records = segment.batches.reduce((sum, batch) => sum + batch.length, 0);
    monitor.written({ id, topic, partition, startOffset, endOffset, records, bytes, replayed });
  }

  private async read(): Promise<void> {
    for (;;) {
      await this.changed.until(() => this.scheduler.makeRoom(), this.closed.signal);
      const results = await this.reader.next();
      if (results.length === 0) return;
      for (const result of results) this.accept(result);
    }
  }

  private accept(result: ReadResult): void {
    const claim = this.claims.get(partitionKey(result));
    const partition = claim?.partition;
    if (!claim || !partition?.reading) return;
    if (result.error) return this.onReadFailure(claim, partition, result);
    // It was on its way when the partition was sent back.
    if (result.startOffset !== partition.cutter.position) return this.scheduler.seek(partition);
    const resumeOffset = partition.cutter.divergence(result);
    if (resumeOffset !== undefined) {
      const what = `the records from offset ${resumeOffset} are not those that were being stored`;
      const error = dataLoss('LOG_TRUNCATED', claim.id, what);
      return this.onReadFailure(claim, partition, { ...claim.id, error, resumeOffset });
    }
    partition.endOffset = result.endOffset;
    partition.cutter.accept(result);
    this.scheduler.onRead(partition, result);
  }

  /** Stores what was read, and then loads the partition again if its log can be followed. */
  private onReadFailure(claim: Claim, partition: OwnedPartition, failure: ReadFailure): void {
    const { position } = partition.cutter;
    const reload = async (): Promise<void> => {
      const code = lossCodeOf(failure.error);
      if (!code) throw failure.error;
      // Whether deleted records are a loss depends on what the sink holds, which loading tells.
      const isRewritten = code !== 'RECORDS_DELETED';
      if (isRewritten) {
        const what =
          code === 'LOG_TRUNCATED' ? 'the log was truncated' : 'the topic was re-created';
        const where = `${what} before offset ${position}, which had been reached`;
        this.loader.acceptLoss(claim.id, dataLoss(code, claim.id, where, failure.error));
      }
      await this.changed.until(() => partition.settled);
      if (claim.leaving || partition.signal.aborted) return;
      const restartAt = Math.min(failure.resumeOffset ?? 0, partition.offset);
      this.add([claim.id], claim.committer, isRewritten ? restartAt : undefined);
    };
    partition.drain();
    reload().catch(this.options.onError);
  }

  private fail(claim: Claim, error: unknown): void {
    if (claim.controller.signal.aborted) return;
    this.options.onError(error);
    // A segment cannot be written, but those before it were, and their advance is worth a commit.
    if (claim.partition) claim.partition.halt();
    else this.drop(claim);
  }

  private drop(claim: Claim): void {
    const key = partitionKey(claim.id);
    if (this.claims.get(key) === claim) this.claims.delete(key);
    claim.controller.abort();
    this.changed.notify();
  }
}
