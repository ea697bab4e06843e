import type { FieldType } from '../kcql/statement.js';
import type { MetricAddress } from '../mapping/bit.js';
import { DecodedMessage, encodeMessage, type Message } from './protobuf.js';

/** The JavaScript type is NSDb's: a bigint is a long, a number a decimal. */
export type StoredValue = bigint | number | string;

export interface StoredField {
  name: string;
  value: StoredValue;
  isTag: boolean;
}

export interface StoredBit extends MetricAddress {
  timestamp: number;
  value: bigint | number;
  fields: StoredField[];
}

export interface Outcome {
  succeeded: boolean;
  /** Free text, for timeouts and bad data alike. */
  error: string;
}

export interface MetricDescription extends Outcome {
  fields: { name: string; type: FieldType; isTag: boolean }[];
  /** 0 if there is none. */
  retentionMs: number;
}

/** A unary gRPC method. */
export interface Method<Request, Reply> {
  path: string;
  encode: (request: Request) => Buffer;
  decode: (bytes: Buffer) => Reply;
}

function method<Request, Reply>(
  name: string,
  request: (request: Request) => Message,
  reply: (reply: DecodedMessage) => Reply,
): Method<Request, Reply> {
  return {
    path: `/io.radicalbit.nsdb.rpc.${name}`,
    encode: (given) => encodeMessage(request(given)),
    decode: (bytes) => reply(new DecodedMessage(bytes)),
  };
}

// Every request but the health check starts with: 1 db, 2 namespace, 3 metric.
function address({ db, namespace, metric }: MetricAddress): Message {
  return [
    [1, db],
    [2, namespace],
    [3, metric],
  ];
}

const SERVING = 1;

// Request: 1 service. Reply: 1 status.
export const checkHealth = method(
  'Health/Check',
  (service: string) => [[1, service]],
  (reply) => ({ serving: reply.integer(1) === SERVING }),
);

// Request: 4 shard interval, 5 retention, as Scala durations. Reply: 4 succeeded, 5 error.
export const initMetric = method(
  'InitMetric/InitMetric',
  (request: MetricAddress & { shardIntervalMs: number; retentionMs: number }) => [
    ...address(request),
    [4, `${request.shardIntervalMs}ms`],
    [5, `${request.retentionMs}ms`],
  ],
  (reply): Outcome => ({ succeeded: reply.flag(4), error: reply.text(5) }),
);

// Request: 4 timestamp, oneof {5 decimal, 6 long}, 7 dimensions, 8 tags.
//   Both are maps of {1 name, 2 {oneof {1 decimal, 2 long, 3 string}}}.
// Reply: 1 succeeded, 2 error.
export const insertBit = method(
  'NSDBServiceSQL/InsertBit',
  (bit: StoredBit) => [
    ...address(bit),
    [4, BigInt(bit.timestamp)],
    [typeof bit.value === 'number' ? 5 : 6, bit.value],
    ...bit.fields.map((field) => [field.isTag ? 8 : 7, mapEntry(field)] as const),
  ],
  (reply): Outcome => ({ succeeded: reply.flag(1), error: reply.text(2) }),
);

function mapEntry({ name, value }: StoredField): Message {
  const choice = typeof value === 'number' ? 1 : typeof value === 'bigint' ? 2 : 3;
  return [
    [1, name],
    [2, [[choice, value]]],
  ];
}

const TAG_CLASS = 3;
const INDEX_TYPES: Record<string, FieldType> = { DECIMAL: 'decimal', VARCHAR: 'string' };

// Reply: 4 fields {1 name, 2 class, 3 index type}, 5 {1 shard interval, 2 retention}, 6 succeeded,
//   7 error.
export const describeMetric = method(
  'NSDBServiceCommand/describeMetric',
  address,
  (reply): MetricDescription => ({
    fields: reply.messages(4).map((field) => ({
      name: field.text(1),
      isTag: field.integer(2) === TAG_CLASS,
      type: INDEX_TYPES[field.text(3)] ?? 'long',
    })),
    retentionMs: reply.messages(5)[0]?.integer(2) ?? 0,
    succeeded: reply.flag(6),
    error: reply.text(7),
  }),
);
