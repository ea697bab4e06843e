import { hasCode, integerOption, messageOf, MillraceError } from '@millrace/core';
import type {
  FlushPolicy,
  OpenContext,
  RecordBatch,
  Segment,
  Sink,
  WriteContext,
} from '@millrace/core';
import { InFlightLimit, sharedSignal } from '../in-flight.js';
import { checkAtStart } from '../mapping/bad-record.js';
import type { BitMapping } from '../mapping/bit-mapping.js';
import { oneOf } from '../mapping/options.js';
import { rejectOnce } from '../rejects.js';
import { InfluxClient, type InfluxConnectionOptions } from './influx-client.js';
import type { LineBuffer } from './line-buffer.js';
import { Measurements } from './measurement.js';
import { escapeKey, escapeMeasurement } from './names.js';
import { IDENTITIES, PointIdentity, type Identity } from './point-identity.js';
import { writePoints } from './point-write.js';
import { failureOf } from './verdict.js';

export interface InfluxSinkOptions extends InfluxConnectionOptions {
  mapping: BitMapping;
  /**
   * What keeps points with equal tags and time apart.
   * - `'record'`, the default: they never merge. A partition starts new series every million records.
   * - `'partition'`: series do not grow. They merge if their offsets are a multiple of 999,983 apart.
   * - `'tags'`: nothing is added, and the last one written wins.
   */
  identity?: Identity;
  /** The tag that holds a bit's namespace, or false to leave it out. Default `'namespace'`. */
  namespaceTag?: string | false;
  /** At this many open requests, the sink waits. Default 4. */
  maxInFlight?: number;
}

/** InfluxData's advice for the size of a request. */
const RECORDS_PER_REQUEST = 5000;
/** A request is closed once its records pass this size. */
const RECORD_BYTES_PER_REQUEST = 2 * 1024 * 1024;

/**
 * Writes a mapping's bits to InfluxDB, each as one point however often it is replayed.
 * @example
 * declare const mapping: BitMapping;
 * const sink = new InfluxSink({ url: 'http://localhost:8086', mapping });
 */
export class InfluxSink implements Sink {
  readonly flush: FlushPolicy = { bytes: 4 * 1024 * 1024, intervalMs: 1000 };
  readonly #mapping: BitMapping;
  readonly #client: InfluxClient;
  readonly #identity: Identity;
  readonly #measurements: Measurements;
  readonly #limit: InFlightLimit;
  readonly #fixedDbs: ReadonlySet<string>;
  readonly #spareBuffers: LineBuffer[] = [];
  readonly #firstTries = new Set<Promise<void>>();

  constructor(options: InfluxSinkOptions) {
    const { mapping, namespaceTag = 'namespace' } = options;
    this.#mapping = mapping.relaxed();
    this.#client = new InfluxClient(options);
    this.#identity = oneOf('identity', options.identity ?? 'record', IDENTITIES);
    this.#measurements = new Measurements(namespaceTag);
    // Where the last write wins, a partition's requests must not overtake each other.
    const maxInFlight = options.maxInFlight ?? (this.#identity === 'tags' ? 1 : 4);
    this.#limit = new InFlightLimit(integerOption('maxInFlight', maxInFlight));
    this.#fixedDbs = mapping.fixedDbs;
    checkAtStart(() => {
      for (const { row, namedCells } of mapping.statements) {
        escapeMeasurement(row.metric);
        for (const { name, isTag } of namedCells) escapeKey(name, isTag, namespaceTag);
      }
    });
  }

  /** An empty write shows a wrong address, credential or database, and needs no other right. */
  async open({ topics, signal }: OpenContext): Promise<void> {
    this.#mapping.checkTopics(topics);
    try {
      for (const db of this.#fixedDbs) {
        const reply = await this.#client.post(db, Buffer.alloc(0), signal);
        // Some versions refuse a write for being empty, once all else has passed.
        if (reply.status >= 300 && reply.status !== 400)
          throw failureOf(reply, this.#client.origin, db);
      }
      if (this.#fixedDbs.size === 0) await this.#client.post('', Buffer.alloc(0), signal);
    } catch (cause) {
      if (!hasCode(cause, 'INFLUX_UNAVAILABLE')) throw cause;
      throw new MillraceError('INFLUX_UNREACHABLE', `${messageOf(cause)} Check url and ssl.`, {
        cause,
      });
    }
  }

  async write(segment: Segment, context: WriteContext): Promise<void> {
    const setup = {
      client: this.#client,
      measurements: this.#measurements,
      fixedDbs: this.#fixedDbs,
      spareBuffers: this.#spareBuffers,
      firstTries: this.#firstTries,
      mapper: this.#mapping.mapperFor(segment.topic),
      identity: new PointIdentity(this.#identity, segment),
      now: segment.cutAt,
      reject: rejectOnce(context),
      signal: sharedSignal(context.signal),
    };
    const tasks = splitIntoRequests(segment.batches).map(
      (batches) => () => writePoints(batches, setup),
    );
    await this.#limit.run(tasks, context.signal);
  }

  close(): Promise<void> {
    this.#client.close();
    this.#spareBuffers.length = 0;
    return Promise.resolve();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

function splitIntoRequests(batches: readonly RecordBatch[]): RecordBatch[][] {
  const requests: RecordBatch[][] = [];
  let request: RecordBatch[] = [];
  let records = 0;
  let bytes = 0;
  for (const batch of batches) {
    for (let start = 0, end = 1; end <= batch.length; end++) {
      bytes += batch.sizeAt(end - 1);
      const isFull = ++records >= RECORDS_PER_REQUEST || bytes >= RECORD_BYTES_PER_REQUEST;
      if (isFull || end === batch.length) request.push(batch.slice(start, end));
      if (isFull) {
        requests.push(request);
        [request, records, bytes, start] = [[], 0, 0, end];
      }
    }
  }
  return request.length > 0 ? [...requests, request] : requests;
}
