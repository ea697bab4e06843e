import { hasCode, isRetriable } from '../../errors.js';
import { groupBy } from '../../group-by.js';
import type { ReadFailure, RetryListener } from '../../transport/transport.js';
import { ABSENCE_CHECKS, leaderIn, type Cluster, type Layouts, type Leader } from '../cluster.js';
import { listOffsets } from '../list-offsets.js';
import { OffsetForLeaderEpoch } from '../protocol/apis.js';
import { accepted } from '../protocol/broker-errors.js';
import { byTopic, indexByPartition, nameOf } from '../protocol/topic-lists.js';
import { pauseBeforeRetry } from '../retry.js';
import type { Cursor } from './cursor.js';
import { failureOf, logTruncated, recordsDeleted, topicRecreated } from './read-errors.js';

export interface LocatorListener {
  /** A cursor can be fetched, or wants locating again. */
  onChange(): void;
  onFailure(cursor: Cursor, failure: ReadFailure): void;
  /** No partition can ever be read. */
  onFatal(error: unknown): void;
  onRetry: RetryListener | undefined;
}

interface Led {
  cursor: Cursor;
  leader: Leader;
}

/** Finds each cursor's leader, and makes sure that the log there still leads up to the cursor. */
export class Locator {
  private readonly cluster: Cluster;
  private readonly signal: AbortSignal;
  private readonly listener: LocatorListener;

  constructor(cluster: Cluster, signal: AbortSignal, listener: LocatorListener) {
    this.cluster = cluster;
    this.signal = signal;
    this.listener = listener;
  }

  async locate(cursors: readonly Cursor[]): Promise<void> {
    for (const cursor of cursors) cursor.isAside = true;
    let layouts: Layouts;
    try {
      const topics = cursors.map(({ topic }) => topic);
      layouts = await this.cluster.layoutsForAttempt(topics, latestAttempt(cursors));
    } catch (error) {
      if (isRetriable(error)) this.setBack(cursors, error);
      else this.listener.onFatal(error);
      return;
    }
    const suspects: Led[] = [];
    const unlucky: Cursor[] = [];
    let outage: unknown;
    for (const cursor of cursors) {
      try {
        const led = { cursor, leader: leaderIn(layouts, cursor) };
        if (!needsBounds(led) && !needsEpochCheck(led)) this.admit(led);
        else if (mayBeStale(led) && ++cursor.doubts < ABSENCE_CHECKS) unlucky.push(cursor);
        else suspects.push(led);
      } catch (error) {
        const isDoubtful = hasCode(error, 'TOPIC_NOT_FOUND') && ++cursor.doubts < ABSENCE_CHECKS;
        if (isRetriable(error)) outage = error;
        if (isRetriable(error) || isDoubtful) unlucky.push(cursor);
        else this.listener.onFailure(cursor, failureOf(cursor, error));
      }
    }
    this.setBack(unlucky, outage);
    for (const [address, group] of groupBy(suspects, ({ leader }) => leader.address)) {
      this.examine(address, group, layouts).catch((error: unknown) => {
        const members = group.map(({ cursor }) => cursor);
        if (isRetriable(error)) this.setBack(members, error);
        else
          for (const cursor of members) this.listener.onFailure(cursor, failureOf(cursor, error));
      });
    }
  }

  /** Has the cursors located afresh after a pause. With an error, the retry is reported. */
  setBack(cursors: readonly Cursor[], error?: unknown): void {
    if (cursors.length === 0 || this.signal.aborted) return;
    const attempt = latestAttempt(cursors);
    for (const cursor of cursors) {
      cursor.source = undefined;
      cursor.isAside = cursor.isBehind = true;
      cursor.attempt++;
    }
    if (error) this.listener.onRetry?.(error, attempt);
    const release = (): void => {
      for (const cursor of cursors) cursor.isAside = false;
      this.listener.onChange();
    };
    pauseBeforeRetry(attempt, this.signal).then(release, () => undefined);
  }

  private admit({ cursor, leader }: Led): void {
    cursor.source = { leader, address: leader.address, expiresAt: Infinity };
    cursor.isAside = cursor.isOutOfRange = false;
    cursor.doubts = 0;
    this.listener.onChange();
  }

  private async examine(address: string, group: readonly Led[], layouts: Layouts): Promise<void> {
    const epochEnds = await this.epochEnds(address, group.filter(needsEpochCheck));
    const unbounded = group.filter(needsBounds).map(({ cursor }) => cursor);
    const bound = async (at: 'earliest' | 'latest'): Promise<Map<Cursor, number | undefined>> => {
      const offsets = await listOffsets(this.cluster, layouts, unbounded, at, 'read_uncommitted');
      return new Map(unbounded.map((cursor, index) => [cursor, offsets[index]]));
    };
    const [starts, ends] = await Promise.all([bound('earliest'), bound('latest')]);
    for (const led of group) {
      const { cursor } = led;
      const failure = judge(led, starts.get(cursor), ends.get(cursor), epochEnds.get(cursor));
      if (failure) this.listener.onFailure(cursor, failure);
      else this.admit(led);
    }
  }

  /** Where, in the leader's log, the epoch that each cursor last read ends. */
  private async epochEnds(address: string, group: readonly Led[]): Promise<Map<Cursor, number>> {
    const ends = new Map<Cursor, number>();
    if (group.length === 0) return ends;
    const entries = group.map(({ cursor: { topic, partition, leaderEpoch }, leader }) => ({
      topic,
      partition,
      leaderEpoch,
      currentLeaderEpoch: leader.epoch,
    }));
    const topics = byTopic(entries, (entry) => entry);
    const reply = await this.cluster.lane
      .send(address, OffsetForLeaderEpoch, { topics })
      .catch((error: unknown) => {
        if (!hasCode(error, 'BROKER_UNSUPPORTED')) throw error;
      });
    if (!reply) return ends;
    const answerFor = indexByPartition(reply.topics);
    for (const { cursor } of group) {
      const { endOffset } = accepted(answerFor(cursor), `check the log of ${nameOf(cursor)}`);
      if (endOffset >= 0) ends.set(cursor, endOffset);
    }
    return ends;
  }
}

function latestAttempt(cursors: readonly Cursor[]): number {
  return cursors.reduce((latest, cursor) => Math.max(latest, cursor.attempt), 1);
}

function isRecreated({ cursor, leader }: Led): boolean {
  return cursor.topicId !== '' && leader.topicId !== '' && cursor.topicId !== leader.topicId;
}

/** The cursor has read an epoch that this log has never reached. */
function isAhead({ cursor, leader }: Led): boolean {
  return leader.epoch >= 0 && cursor.leaderEpoch > leader.epoch;
}

function mayBeStale(led: Led): boolean {
  return isRecreated(led) || isAhead(led);
}

function needsBounds(led: Led): boolean {
  return led.cursor.isOutOfRange || mayBeStale(led);
}

function needsEpochCheck(led: Led): boolean {
  const { leaderEpoch } = led.cursor;
  return leaderEpoch >= 0 && leaderEpoch < led.leader.epoch && !isRecreated(led);
}

function judge(led: Led, start = 0, end = Infinity, epochEnd = Infinity): ReadFailure | undefined {
  const { cursor } = led;
  if (isRecreated(led)) return topicRecreated(cursor, start);
  if (cursor.offset < start) return recordsDeleted(cursor, start);
  const agreedEnd = Math.min(end, epochEnd, cursor.offset);
  return agreedEnd < cursor.offset || isAhead(led) ? logTruncated(cursor, agreedEnd) : undefined;
}
