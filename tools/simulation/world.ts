import {
  BatchBuilder,
  ManualClock,
  MemoryTransport,
  messageOf,
  Pipeline,
  type Fault,
  type MemoryRequest,
  type Sink,
  type SourcePartition,
} from '@millrace/core';
import { byJsonDate, MemoryStore, ObjectStorageSink, type ObjectStore } from '@millrace/cos';
import { faultyStore, MAX_LATENESS_MS } from './faulty-store.js';
import { Ledger, type Verdict } from './ledger.js';
import { Random } from './random.js';
import { switchOff, type Safeguard } from './sabotage.js';

const TOPIC = 'events';
const GROUP = 'archive';
const STEPS = 80;
const MAX_WORKERS = 3;
const SESSION_TIMEOUT_MS = 1000;
const SHUTDOWN_TIMEOUT_MS = 2000;
/** Long enough for the slowest backlog, one small segment at a time on a slow store. */
const MAX_HEALING_MS = 3_600_000;

interface Worker {
  process: MemoryTransport;
  pipeline: Pipeline;
  ended: boolean;
}

export interface Outcome extends Verdict {
  faults: Map<string, number>;
  /** The archive's keys, which the same seed must give again. */
  keys: string[];
}

/** Several pipelines, one cluster and one store, all driven by one seed and one manual clock. */
export class World {
  private readonly random: Random;
  private readonly without: Safeguard | undefined;
  private readonly clock = new ManualClock();
  private readonly cluster = new MemoryTransport({ clock: this.clock });
  private readonly store = new MemoryStore();
  private readonly ledger = new Ledger();
  private readonly workers = new Set<Worker>();
  private readonly faults = new Map<string, number>();
  private readonly problems: string[] = [];
  private readonly partitions: number[];
  private readonly ordered: boolean;
  /** Far more frequent than the rest in this run, as some failures take the same fault twice. */
  private readonly favouredFault: string;
  private faultRate: number;

  constructor(seed: number, without?: Safeguard) {
    const random = (this.random = new Random(seed));
    this.without = without;
    this.partitions = Array.from({ length: random.between(1, 4) }, (_, index) => index);
    this.faultRate = random.pick([0.01, 0.04, 0.1]);
    this.favouredFault = random.pick([
      '',
      'commit land-late',
      'commit lose-ack',
      'upload land-late',
    ]);
    this.ordered = random.chance(0.3);
    this.cluster.createTopic(TOPIC, { partitions: this.partitions.length });
    this.cluster.limitReads(random.pick([1, 3, 10, Infinity]));
  }

  async runThenHeal(): Promise<Outcome> {
    const { random } = this;
    for (let step = 0; step < STEPS; step++) {
      if (this.workers.size < MAX_WORKERS && random.chance(0.4)) this.startWorker();
      if (random.chance(0.6)) await this.produce();
      if (random.chance(0.3)) await this.disturb();
      await this.clock.advance(random.pick([0, 1, 20, 150, 600]));
    }
    await this.heal();
    const verdict = this.ledger.check(this.store);
    const problems = [...verdict.problems, ...this.problems, ...(await this.gaps())];
    return { ...verdict, problems, faults: this.faults, keys: this.store.keys() };
  }

  private startWorker(until?: 'caught-up'): Worker {
    const { random, clock } = this;
    const process = this.cluster.connect();
    const crash = (): void => this.crash(worker);
    const strikes = (kind: string): boolean =>
      random.chance(this.faultRate * (kind === this.favouredFault ? 15 : 1)) && this.count(kind);
    const sink = this.sinkOn(faultyStore(this.store, process, { random, clock, strikes, crash }));
    if (this.without) switchOff(this.without, process, sink);
    process.onRequest((request) => this.faultFor(request, strikes, crash));
    const pipeline = new Pipeline({
      transport: process,
      topics: [TOPIC],
      groupId: GROUP,
      sink,
      flush: { bytes: random.pick([150, 700, 5000]), intervalMs: random.pick([10, 200, 1500]) },
      maxBufferedBytes: random.pick([4096, 60_000, 1_000_000]),
      sessionTimeoutMs: SESSION_TIMEOUT_MS,
      shutdownTimeoutMs: SHUTDOWN_TIMEOUT_MS,
    });
    const worker = { process, pipeline, ended: false };
    this.workers.add(worker);
    void pipeline
      .run({ until })
      .catch((error: unknown) => {
        // A pipeline that reaches no broker at its start fails fast, by design.
        const failedToStart = pipeline.stats().rebalances === 0 && this.faultRate > 0;
        if (!(failedToStart && (error as { retriable?: boolean }).retriable)) {
          this.problems.push(`a run failed: ${messageOf(error)}`);
        }
      })
      .then(() => {
        if (pipeline.stats().bufferedBytes !== 0) this.problems.push('a run still held memory');
        worker.ended = true;
        this.workers.delete(worker);
      });
    return worker;
  }

  private sinkOn(store: ObjectStore): Sink {
    const sink = new ObjectStorageSink({ store, partitioner: byJsonDate('at') });
    return Object.assign(sink, { ordered: this.ordered });
  }

  private faultFor(
    { operation }: MemoryRequest,
    strikes: (kind: string) => boolean,
    crash: () => void,
  ): Fault | undefined {
    const { random } = this;
    const types = ['fail', 'delay', 'lose-ack', 'land-late', 'crash', 'crash-before'] as const;
    const type = random.pick(operation === 'commit' ? [...types, 'land-late' as const] : types);
    if (!strikes(`${operation} ${type}`)) return undefined;
    if (type === 'crash-before') return void crash();
    if (type === 'crash') queueMicrotask(crash);
    return { type, delayMs: random.pick([5, 100, 700, MAX_LATENESS_MS]) };
  }

  private async produce(): Promise<void> {
    const { random, ledger } = this;
    const outcome = random.pick([undefined, undefined, 'commit', 'abort'] as const);
    const writer = this.cluster.openWriter({ transactionalId: outcome && 'producer' });
    const records = new BatchBuilder();
    for (let count = random.between(1, 12); count > 0; count--) {
      const fate = outcome === 'abort' ? 'aborted' : 'committed';
      const value = ledger.newValue(fate, random.between(1, 3), random.between(0, 60));
      records.append({ key: `k${random.between(0, 60)}`, value, timestamp: this.clock.now() });
    }
    if (outcome) await writer.initTransactions();
    await writer.append({ topic: TOPIC, partition: random.pick(this.partitions) }, records);
    if (outcome) await writer.endTransaction(outcome);
    await writer.close();
  }

  private async disturb(): Promise<void> {
    const { random, cluster } = this;
    const worker = random.pick([...this.workers]) as Worker | undefined;
    const disturbances = {
      crash: () => worker && this.crash(worker),
      stop: () => void worker?.pipeline.close(),
      stall: () => {
        worker?.process.stall();
        this.clock.schedule(random.between(1, 4 * SESSION_TIMEOUT_MS), () =>
          worker?.process.wake(),
        );
      },
      rebalance: () => cluster.rebalance(GROUP),
      election: () => cluster.electLeader(TOPIC),
      compaction: () => {
        const before = cluster.texts(TOPIC);
        cluster.compact(TOPIC);
        this.ledger.markCompacted(before, cluster.texts(TOPIC));
      },
      retention: () => this.deleteStoredRecords(),
      rewind: () => this.rewind(),
    };
    const [name, disturbance] = random.pick(Object.entries(disturbances));
    if (name === 'rewind' && random.chance(0.6)) return;
    this.count(name);
    await disturbance();
  }

  /** Retention reaches anything that is stored, even where the group's offset has not passed it. */
  private async deleteStoredRecords(): Promise<void> {
    const source = await this.source(this.random.pick(this.partitions));
    let storedUntil = 0;
    for (const range of (await this.sinkOn(this.store).storedRanges?.(source)) ?? []) {
      if (range.startOffset !== storedUntil || !(await range.isComplete?.())) break;
      storedUntil = range.endOffset;
    }
    const offset = Math.max(storedUntil - this.random.pick([0, 3, 30]), 0);
    this.cluster.deleteRecords(TOPIC, source.partition, offset);
  }

  /** Takes the group back, and deletes some objects that it must then write again. */
  private async rewind(): Promise<void> {
    const { random, cluster, store } = this;
    for (const worker of this.workers) this.crash(worker);
    // One of the guarantee's conditions: no old writer outlives a reset.
    await this.clock.advance(2 * MAX_LATENESS_MS + 2 * SESSION_TIMEOUT_MS);
    const deletesGroup = random.chance(0.5);
    if (deletesGroup) cluster.deleteGroup(GROUP);
    for (const partition of this.partitions) {
      const [logStart = 0] = await cluster.listOffsets([{ topic: TOPIC, partition }], 'earliest');
      const [commit] = await cluster.committed(GROUP, [{ topic: TOPIC, partition }]);
      const offset = random.between(logStart, Math.max(commit?.offset ?? 0, logStart));
      if (!deletesGroup) cluster.resetOffsets(GROUP, TOPIC, offset, partition);
      for (const key of store.keys('dt=')) {
        const [, itsPartition, start] = /part-events-(\d+)-(\d+)-/.exec(key) ?? [];
        const isAhead = Number(itsPartition) === partition && Number(start) >= offset;
        if (isAhead && random.chance(0.2)) store.delete(key);
      }
    }
  }

  private async heal(): Promise<void> {
    this.faultRate = 0;
    for (const worker of this.workers) worker.process.wake();
    await this.clock.advance(2 * MAX_LATENESS_MS);
    const last = this.startWorker('caught-up');
    await this.advanceUntil(() => last.ended, 'the group never caught up');
    for (const worker of this.workers) void worker.pipeline.close();
    await this.advanceUntil(() => this.workers.size === 0, 'a run never stopped');
  }

  private async advanceUntil(isDone: () => boolean, problem: string): Promise<void> {
    for (let waitedMs = 0; !isDone(); waitedMs += 500) {
      if (waitedMs > MAX_HEALING_MS) return void this.problems.push(problem);
      await this.clock.advance(500);
    }
  }

  /** The manifests must tile each partition's offsets. */
  private async gaps(): Promise<string[]> {
    const gaps = [];
    for (const partition of this.partitions) {
      const source = await this.source(partition);
      const ranges = (await this.sinkOn(this.store).storedRanges?.(source)) ?? [];
      const [end] = await this.cluster.listOffsets([source], 'latest');
      const starts = [...ranges.map((range) => range.startOffset), end];
      const tiled = starts.every((start, index) => start === (ranges[index - 1]?.endOffset ?? 0));
      if (!tiled) gaps.push(`the manifests of partition ${partition} overlap or leave a gap`);
    }
    return gaps;
  }

  private async source(partition: number): Promise<SourcePartition> {
    return { ...(await this.cluster.describeTopic(TOPIC)), partition };
  }

  private crash(worker: Worker): void {
    worker.process.crash();
    this.workers.delete(worker);
  }

  private count(kind: string): true {
    this.faults.set(kind, (this.faults.get(kind) ?? 0) + 1);
    return true;
  }
}

export function failed({ lost, doubled, problems }: Verdict): boolean {
  return lost.length + doubled.length + problems.length > 0;
}
