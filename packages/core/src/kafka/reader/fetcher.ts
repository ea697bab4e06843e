import { isRetriable } from '../../errors.js';
import { groupBy } from '../../group-by.js';
import type { Isolation } from '../../transport/transport.js';
import type { Cluster } from '../cluster.js';
import { Lane } from '../network/lane.js';
import { Fetch, type ReplyOf } from '../protocol/apis.js';
import { accepted, BrokerError } from '../protocol/broker-errors.js';
import { nameOf } from '../protocol/topic-lists.js';
import type { Backlog, Shares } from './backlog.js';
import type { Cursor } from './cursor.js';
import {
  matchReply,
  stillStands,
  toFetchRequest,
  type Ask,
  type PartitionReply,
} from './fetch-round.js';
import { Locator, type LocatorListener } from './locator.js';
import { corruptBatch, failureOf } from './read-errors.js';
import { scanBatches } from './scan-batches.js';

const LONG_POLL_MS = 500;
/** Watches a partition that catches up while a long poll is out. A seek waits no longer than this. */
const SHORT_POLL_MS = 10;
/** From here, waiting for a fetch takes longer than decoding it. */
const DISTANT_ROUND_TRIP_MS = 5;
/** Then the leader is asked again which replica is best. */
const REPLICA_LEASE_MS = 5 * 60_000;

/** In mid-upgrade, a broker may speak the versions that need topic ids before its topics have any. */
const FetchByName: typeof Fetch = { ...Fetch, versions: [Fetch.versions[0], 12] };

export interface FetcherContext extends Omit<LocatorListener, 'onChange'> {
  cluster: Cluster;
  cursors: ReadonlyMap<string, Cursor>;
  backlog: Backlog;
  isolation: Isolation;
  rack: string;
  signal: AbortSignal;
  onFetched(): void;
}

/** A lane, and the brokers that it waits for. */
interface Track {
  readonly lane: Lane;
  readonly busy: Set<string>;
}

/**
 * Keeps fetches going, on two connections to each broker: a long poll for the partitions that have
 * caught up, and prompt fetches for the rest, so that a seek or a resume never waits for a poll.
 */
export class Fetcher {
  private readonly context: FetcherContext;
  private readonly locator: Locator;
  private readonly polls: Track;
  private readonly prompts: Track;
  private isScheduled = false;
  private isShortOfRoom = false;
  private turn = 0;
  private batchBytes = 1;

  constructor(context: FetcherContext) {
    const { cluster, signal } = context;
    this.context = context;
    this.locator = new Locator(cluster, signal, { ...context, onChange: () => this.schedule() });
    this.polls = { lane: new Lane(cluster.dialer), busy: new Set() };
    this.prompts = { lane: new Lane(cluster.dialer), busy: new Set() };
    signal.addEventListener('abort', () => {
      this.polls.lane.close();
      this.prompts.lane.close();
    });
  }

  /** Changes made in one tick share a fetch. */
  schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    queueMicrotask(() => {
      this.isScheduled = false;
      this.pump();
    });
  }

  /** Some of the backlog has been delivered. */
  onRoom(): void {
    if (this.isShortOfRoom && this.context.backlog.hasRoom) this.pump();
  }

  private pump(): void {
    const { cursors, backlog, signal } = this.context;
    if (signal.aborted) return;
    const now = performance.now();
    const asks: Ask[] = [];
    const lost: Cursor[] = [];
    for (const cursor of cursors.values()) {
      const { source, offset } = cursor;
      if (cursor.isPaused || cursor.isHalted || cursor.isAside) continue;
      if (source && now < source.expiresAt) asks.push({ cursor, source, offset });
      else lost.push(cursor);
    }
    if (lost.length > 0) void this.locator.locate(lost);
    this.isShortOfRoom = !backlog.hasRoom;
    if (this.isShortOfRoom) return;
    const brokers = groupBy(asks, ({ source }) => source.address);
    const shares = { brokers: brokers.size, lanes: this.countLanes(asks) };
    for (const [address, group] of brokers) this.serve(address, group, shares);
  }

  /** A distant cluster gives one fetch each round trip, so a backlog borrows the polls' share. */
  private countLanes(asks: readonly Ask[]): number {
    const isDistant = this.context.cluster.dialer.roundTripMs >= DISTANT_ROUND_TRIP_MS;
    const isPolling = this.polls.busy.size > 0 || asks.some(({ cursor }) => !cursor.isBehind);
    return isDistant && !isPolling ? 1 : 2;
  }

  private serve(address: string, asks: readonly Ask[], shares: Shares): void {
    if (!this.polls.busy.has(address)) {
      // Those in a short poll are taken too, or they would never get out of it.
      const caughtUp = asks.filter(({ cursor }) => !cursor.isBehind);
      for (const { cursor, offset } of caughtUp) cursor.polledAt = offset;
      if (caughtUp.length > 0) void this.fetch(this.polls, address, caughtUp, LONG_POLL_MS, shares);
    }
    if (!this.prompts.busy.has(address)) {
      const rest = asks.filter(
        ({ cursor, offset }) => cursor.isBehind || cursor.polledAt !== offset,
      );
      const maxWaitMs = rest.some(({ cursor }) => cursor.isBehind) ? 0 : SHORT_POLL_MS;
      if (rest.length > 0) void this.fetch(this.prompts, address, rest, maxWaitMs, shares);
    }
  }

  private async fetch(
    track: Track,
    address: string,
    asks: Ask[],
    maxWaitMs: number,
    shares: Shares,
  ): Promise<void> {
    const { backlog, isolation, rack, signal } = this.context;
    asks.sort((a, b) => a.cursor.servedTurn - b.cursor.servedTurn);
    const limit = backlog.fetchBytes(
      asks.map(({ cursor }) => cursor),
      shares,
    );
    // A batch that the limit cuts is fetched twice, so the limit is a whole number of them.
    const maxBytes = limit - (limit % this.batchBytes) || limit;
    const request = toFetchRequest(asks, { isolation, rack, maxWaitMs, maxBytes });
    const api = request.topics.every(({ topicId }) => topicId !== '') ? Fetch : FetchByName;
    track.busy.add(address);
    try {
      this.receive(
        asks,
        accepted(await track.lane.send(address, api, request, { waitMs: maxWaitMs }), 'fetch'),
      );
    } catch (error) {
      if (signal.aborted) return;
      if (!isRetriable(error)) {
        this.context.onFatal(error);
        return;
      }
      this.locator.setBack(
        asks.filter(stillStands).map(({ cursor }) => cursor),
        error,
      );
    }
    track.busy.delete(address);
    if (track === this.polls) for (const { cursor } of asks) cursor.polledAt = -1;
    // The next fetch leaves before this one's records are looked at.
    this.pump();
    this.context.onFetched();
  }

  private receive(asks: readonly Ask[], reply: ReplyOf<typeof Fetch>): void {
    const parts = matchReply(asks, reply);
    const opener = parts.find(([, part]) => part.records.length > 0)?.[1];
    // A reply with no records was not short of room, so nobody in it has any waiting.
    if (!opener) for (const ask of asks) if (stillStands(ask)) ask.cursor.isBehind = false;
    const unlucky: Cursor[] = [];
    let outage: unknown;
    for (const [ask, part] of parts) {
      if (!ask || !stillStands(ask)) continue;
      const { cursor } = ask;
      try {
        if (part.error === 'OFFSET_OUT_OF_RANGE') {
          cursor.isOutOfRange = true;
          unlucky.push(cursor);
        } else if (part.error === 'CORRUPT_MESSAGE') {
          throw corruptBatch(cursor, 'is corrupt, as the broker says');
        } else if (part.error) {
          throw new BrokerError(part.error, `fetch ${nameOf(cursor)}`);
        } else if (part.preferredReplica >= 0) {
          this.redirect(ask, part.preferredReplica);
        } else if (opener) {
          this.advance(ask, part, part === opener);
        } else {
          cursor.attempt = 1;
        }
      } catch (error) {
        if (isRetriable(error)) {
          outage = error;
          unlucky.push(cursor);
        } else {
          this.context.onFailure(cursor, failureOf(cursor, error));
        }
      }
    }
    this.locator.setBack(unlucky, outage);
  }

  private redirect({ cursor, source }: Ask, nodeId: number): void {
    const address = this.context.cluster.addressOf(nodeId);
    if (address === undefined || address === source.address) {
      throw new BrokerError('REPLICA_NOT_AVAILABLE', `fetch ${nameOf(cursor)}`);
    }
    cursor.source = { ...source, address, expiresAt: performance.now() + REPLICA_LEASE_MS };
    cursor.isBehind = true;
  }

  private advance(
    { cursor, source, offset }: Ask,
    part: PartitionReply,
    opensReply: boolean,
  ): void {
    const { backlog, isolation } = this.context;
    const isCommittedOnly = isolation !== 'read_uncommitted';
    const end =
      isCommittedOnly && part.lastStableOffset >= 0 ? part.lastStableOffset : part.highWatermark;
    if (part.records.length > 0) {
      const from = { topic: cursor.topic, partition: cursor.partition, offset };
      const scan = scanBatches(part.records, from, opensReply);
      if (scan.end > 0 || scan.error) {
        backlog.add(cursor, {
          from,
          records: part.records.subarray(0, scan.end),
          aborted: isCommittedOnly ? part.aborted : [],
          endOffset: Math.max(end, scan.nextOffset),
          failure: scan.error && failureOf(cursor, scan.error),
        });
        cursor.isHalted = scan.error !== undefined;
        if (!scan.error && scan.nextOffset === offset) {
          throw new BrokerError(
            'OFFSET_NOT_AVAILABLE',
            `fetch ${nameOf(cursor)}`,
            'it sent older records',
          );
        }
        cursor.offset = scan.nextOffset;
        cursor.leaderEpoch = scan.leaderEpoch;
        cursor.topicId ||= source.leader.topicId;
        cursor.servedTurn = ++this.turn;
        if (opensReply) this.batchBytes = Math.max(scan.largestBatchBytes, 1);
      }
    }
    cursor.attempt = 1;
    cursor.isBehind = cursor.offset < end;
  }
}
