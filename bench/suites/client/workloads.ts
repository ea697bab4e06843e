// The five jobs, written once. Each client supplies a driver.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '../../fixtures/clusters.js';
import type { EventTopicOptions } from '../../fixtures/event-topic.js';
import { eventFactory, sampleHeaders } from '../../fixtures/events.js';
import type { Contender } from '../../harness/suite.js';

export interface Input extends Connection, EventTopicOptions {
  topic: string;
}

export interface Entry {
  key: Buffer;
  value: Buffer;
  headers?: Record<string, string>;
}

type Close = () => Promise<unknown>;

/** Joins a new group, reads from the start until the tally is full, and resolves with its close. */
export type Read = (input: Input & { groupId: string }, tally: Tally) => Promise<Close>;

export interface Driver {
  readBatches: Read;
  readMessages: Read;
  /** With acks=all and the input's codec. `send` resolves once the entries are stored. */
  openProducer(input: Input): Promise<{ send(entries: Entry[]): Promise<unknown>; close: Close }>;
}

/** A byte of the event's id, so that a client has to reach each value. */
export const PROBE = 7;

export class Tally {
  records = 0;
  checksum = 0;

  constructor(readonly wanted: number) {}

  get isFull(): boolean {
    return this.records >= this.wanted;
  }

  add(value: Buffer): void {
    this.count(value.length, value[PROBE] ?? 0);
  }

  count(length: number, probedByte: number): void {
    this.records++;
    this.checksum += length + probedByte;
  }
}

class LatencyTally extends Tally {
  readonly latenciesMs: number[] = [];

  override add(value: Buffer): void {
    this.latenciesMs.push(performance.now() - value.readDoubleBE());
    this.records++;
  }
}

/** The share of a job that runs first, untimed, for the compiler's sake. */
const WARM_UP = 0.2;
const CALL_RECORDS = 1000;
const IN_FLIGHT = 1000;

export const warmUpRecords = (records: number): number =>
  Math.ceil((records * WARM_UP) / CALL_RECORDS) * CALL_RECORDS;

/** One call's worth. */
function sampleEntries(input: Input): Entry[] {
  const eventAt = eventFactory(input);
  const headers = input.headers ? sampleHeaders(input.headers) : undefined;
  return Array.from({ length: input.batchRecords ?? CALL_RECORDS }, (_, i) => ({
    key: Buffer.from(`user-${i}`),
    value: Buffer.from(eventAt(i)),
    headers,
  }));
}

function consuming(read: Read): Contender<Input> {
  return async (input, measure) => {
    const closeWarmUp = await read(
      { ...input, groupId: randomUUID() },
      new Tally(input.records * WARM_UP),
    );
    await closeWarmUp();
    const tally = new Tally(input.records);
    const close = await measure(() => read({ ...input, groupId: randomUUID() }, tally));
    await close();
    return { records: tally.records, output: tally.checksum };
  };
}

type Send = (entries: Entry[]) => Promise<unknown>;

function producing(
  driver: Driver,
  run: (send: Send, entries: Entry[], records: number) => Promise<void>,
): Contender<Input> {
  return async (input, measure) => {
    const { send, close } = await driver.openProducer(input);
    const entries = sampleEntries(input);
    await run(send, entries, warmUpRecords(input.records));
    await measure(() => run(send, entries, input.records));
    await close();
    return { records: input.records };
  };
}

async function sendInBatches(send: Send, entries: Entry[], records: number): Promise<void> {
  for (let sent = 0; sent < records; sent += entries.length) await send(entries);
}

async function sendOneByOne(send: Send, entries: Entry[], records: number): Promise<void> {
  let next = 0;
  const caller = async (): Promise<void> => {
    while (next < records) await send([entries[next++ % entries.length] as Entry]);
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, caller));
}

/** Sends a record each millisecond, whether or not the last has been stored. */
async function sendSteadily(send: Send, entries: Entry[], records: number): Promise<void> {
  const sends = [];
  for (const start = performance.now(); sends.length < records; await sleep(1)) {
    while (sends.length < Math.min(performance.now() - start, records)) {
      const entry = entries[sends.length % entries.length] as Entry;
      const value = Buffer.from(entry.value);
      value.writeDoubleBE(performance.now());
      sends.push(send([{ key: entry.key, value }]));
    }
  }
  await Promise.all(sends);
}

function roundTrip(driver: Driver): Contender<Input> {
  return async (input, measure) => {
    const { send, close } = await driver.openProducer(input);
    const entries = sampleEntries(input);
    const warmUp = warmUpRecords(input.records);
    const tally = new LatencyTally(warmUp + input.records);
    const reading = driver.readMessages({ ...input, groupId: randomUUID() }, tally);
    await sendSteadily(send, entries, warmUp);
    while (tally.records < warmUp) await sleep(1);
    await measure(() => Promise.all([sendSteadily(send, entries, input.records), reading]));
    await Promise.all([close(), (await reading)()]);
    const sorted = tally.latenciesMs.slice(warmUp).sort((a, b) => a - b);
    const at = (share: number): number => sorted[Math.floor(sorted.length * share)] ?? NaN;
    return { records: sorted.length, metrics: { p50Ms: at(0.5), p99Ms: at(0.99) } };
  };
}

export function contendersOf(driver: Driver) {
  return {
    byBatch: consuming(driver.readBatches),
    byMessage: consuming(driver.readMessages),
    inBatches: producing(driver, sendInBatches),
    oneByOne: producing(driver, sendOneByOne),
    latency: roundTrip(driver),
  };
}
