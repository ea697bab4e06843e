import { messageOf } from '../errors.js';
import { segmentOf } from '../pipeline/segment.js';
import type { Segment, Sink } from '../pipeline/sink.js';
import { makeSegment, type TestRecord } from './make-segment.js';
import { SCENARIOS, SinkDriver } from './sink-scenarios.js';

const RECORDS_PER_SEGMENT = 10;

export interface SinkCheck {
  /** Called for each simulated process. All of them must write to one destination, empty at first. */
  createSink: () => Sink | Promise<Sink>;
  /** The id of each record that the destination holds, once for each copy. */
  storedIds: () => Iterable<number> | Promise<Iterable<number>>;
  /**
   * Makes the record with an id; by default `{"id":7}`. To check rejects too, make one id in five a
   * record that the sink rejects.
   */
  record?: (id: number) => TestRecord;
  /** Default `'test'`. */
  topic?: string;
}

export interface SinkFault {
  kind: 'lost' | 'doubled' | 'failed';
  /** What was done to the sink. */
  scenario: string;
  /** The records concerned. */
  ids: number[];
  message: string;
}

/**
 * Drives a sink through replays, crashes and late writes, and resolves with what it lost or doubled:
 * nothing, for a sink that is exactly-once. A rejected record counts as stored once it is flushed.
 * @example
 * const rows = new Map<string, number[]>();
 * const faults = await checkSink({
 *   createSink: () => ({
 *     async write(segment) {
 *       rows.set(segment.id, [...segment.records()].map(({ value }) => JSON.parse(String(value)).id));
 *     },
 *   }),
 *   storedIds: () => [...rows.values()].flat(),
 * });
 */
export async function checkSink(check: SinkCheck): Promise<SinkFault[]> {
  const { topic = 'test', record = (id: number) => JSON.stringify({ id }) } = check;
  const faults: SinkFault[] = [];
  const driver = new SinkDriver(check.createSink, topic);
  const sent: { scenario: string; segment: Segment; ids: number[] }[] = [];

  // Each scenario has a partition of its own, so equal offsets must not be taken for repeats.
  for (const [partition, [scenario, play]] of Object.entries(SCENARIOS).entries()) {
    const nextSegment = (startOffset: number, topicId = 'testid'): Segment => {
      const firstId = sent.length * RECORDS_PER_SEGMENT;
      const ids = Array.from({ length: RECORDS_PER_SEGMENT }, (_, index) => firstId + index);
      const fields = { topic, topicId, partition, startOffset, cutAt: Date.now() };
      const whole = makeSegment(ids.map(record), fields);
      const half = RECORDS_PER_SEGMENT / 2;
      const batches = whole.batches.flatMap((batch) => [batch.slice(0, half), batch.slice(half)]);
      const segment = segmentOf({ ...whole, batches });
      sent.push({ scenario, segment, ids });
      return segment;
    };
    await play(driver, nextSegment).catch((error: unknown) => {
      const message = `After ${scenario}, the sink failed: ${messageOf(error)}`;
      faults.push({ kind: 'failed', scenario, ids: [], message });
    });
  }

  const copies = new Map<number, number>();
  for (const id of await check.storedIds()) copies.set(id, (copies.get(id) ?? 0) + 1);
  for (const { scenario, segment, ids } of sent) {
    const countOf = (id: number, index: number): number =>
      (copies.get(id) ?? 0) + Number(driver.isDeadLettered(segment, segment.startOffset + index));
    const lost = ids.filter((id, index) => countOf(id, index) === 0);
    const doubled = ids.filter((id, index) => countOf(id, index) > 1);
    if (lost.length > 0) {
      const hint = driver.hasRejected(segment)
        ? ' Call flushRejects before anything that makes a replay skip the segment.'
        : '';
      faults.push(fault('lost', scenario, segment, lost, hint));
    }
    if (doubled.length > 0) faults.push(fault('doubled', scenario, segment, doubled, ''));
  }
  return faults;
}

function fault(
  kind: SinkFault['kind'],
  scenario: string,
  segment: Segment,
  ids: number[],
  hint: string,
): SinkFault {
  const message = `After ${scenario}, the sink ${kind} ids ${ids.join(', ')} of ${segment.id}.${hint}`;
  return { kind, scenario, ids, message };
}
