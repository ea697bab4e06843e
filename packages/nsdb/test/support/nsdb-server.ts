// A gRPC server that keeps NSDb's rules, the silent ones too. protobufjs reads what the sink sends.

import * as grpc from '@grpc/grpc-js';
import protobuf from 'protobufjs';

const { root } = protobuf.parse(`
  syntax = "proto3";
  message HealthRequest { string service = 1; }
  message HealthReply { int32 status = 1; }
  message Init { string db = 1; string namespace = 2; string metric = 3; string shardInterval = 4; string retention = 5; }
  message InitReply { string db = 1; bool succeeded = 4; string error = 5; }
  message Value { oneof kind { double decimal = 1; int64 long = 2; string text = 3; } }
  message Insert {
    string db = 1; string namespace = 2; string metric = 3; int64 timestamp = 4;
    oneof kind { double decimal = 5; int64 long = 6; }
    map<string, Value> dimensions = 7; map<string, Value> tags = 8;
  }
  message InsertReply { bool succeeded = 1; string error = 2; }
  message Describe { string db = 1; string namespace = 2; string metric = 3; }
  message Field { string name = 1; int32 fieldClass = 2; string indexType = 3; }
  message Info { int64 shardInterval = 1; int64 retention = 2; }
  message DescribeReply { string db = 1; repeated Field fields = 4; Info info = 5; bool succeeded = 6; string error = 7; }
`);

export function decode(type: string, bytes: Uint8Array) {
  const message = root.lookupType(type);
  return message.toObject(message.decode(bytes), { longs: String, oneofs: true, objects: true });
}

export function encode(type: string, value: object) {
  return Buffer.from(root.lookupType(type).encode(value).finish());
}

const INDEX_TYPES = { number: 'DECIMAL', bigint: 'BIGINT', string: 'VARCHAR' };
const [VALUE, DIMENSION, TAG] = [1, 2, 3];

function valueOf(message) {
  if (!message.kind) throw Object.assign(new Error('no value'), { code: grpc.status.UNKNOWN });
  return message.kind === 'long' ? BigInt(message.long) : message[message.kind];
}

/** A bigint is a long, and a number a decimal. */
export function bitOf(insert) {
  const values = (map) => Object.fromEntries(Object.entries(map).map(([k, v]) => [k, valueOf(v)]));
  const { db, namespace, metric } = insert;
  const fields = { dimensions: values(insert.dimensions), tags: values(insert.tags) };
  return {
    db,
    namespace,
    metric,
    timestamp: Number(insert.timestamp),
    value: valueOf(insert),
    ...fields,
  };
}

export class NsdbServer {
  /** What a query would see. */
  readonly bits = [];
  readonly inits = [];
  port = 0;
  inserts = 0;
  inFlight = 0;
  mostInFlight = 0;
  /** If set, the metadata key and value that every call but the health check needs. */
  credential?: [string, string];
  /** Runs before an insert. It may wait, throw a gRPC status, or return the text of a failure. */
  beforeInsert?: (bit) => unknown;
  private readonly metrics = new Map();
  private readonly stalled = new Set();
  private server?: grpc.Server;

  async start() {
    const server = (this.server = new grpc.Server());
    const add = (path, request, reply, handle) =>
      server.register(
        `/io.radicalbit.nsdb.rpc.${path}`,
        (call, done) => {
          const [key, value] = this.credential ?? [];
          const given = key && call.metadata.get(key)[0];
          if (given === value || path === 'Health/Check') {
            Promise.resolve(call.request)
              .then(handle)
              .then((answer) => done(null, answer), done);
          } else {
            done({ code: given ? 7 : 16, details: `bad token ${given}` });
          }
        },
        (value) => encode(reply, value),
        (bytes) => decode(request, bytes),
        'unary',
      );
    add('Health/Check', 'HealthRequest', 'HealthReply', () => ({ status: 1 }));
    add('InitMetric/InitMetric', 'Init', 'InitReply', (request) => this.init(request));
    add('NSDBServiceCommand/describeMetric', 'Describe', 'DescribeReply', (request) => {
      const { fields, info } = this.metric(request);
      return { db: request.db, fields: [...fields.values()], info, succeeded: true };
    });
    add('NSDBServiceSQL/InsertBit', 'Insert', 'InsertReply', async (request) => {
      this.inserts++;
      this.mostInFlight = Math.max(this.mostInFlight, ++this.inFlight);
      try {
        const bit = bitOf(request);
        const failure = await this.beforeInsert?.(bit);
        const error = typeof failure === 'string' ? failure : this.insert(bit);
        return error === undefined ? { succeeded: true } : { error };
      } finally {
        this.inFlight--;
      }
    });
    this.port = await new Promise((resolve, reject) =>
      server.bindAsync(
        `127.0.0.1:${this.port}`,
        grpc.ServerCredentials.createInsecure(),
        (error, port) => (error ? reject(error) : resolve(port)),
      ),
    );
    return this;
  }

  /** Its data outlives this. */
  stop() {
    this.server?.forceShutdown();
  }

  init(request) {
    this.inits.push(request);
    const metric = this.metric(request);
    if (metric.info) return { error: 'metric info already exist' };
    metric.info = {
      shardInterval: parseInt(request.shardInterval),
      retention: parseInt(request.retention),
    };
    return { succeeded: true };
  }

  /** Returns the text of a refusal. */
  insert(bit) {
    const { fields, info } = this.metric(bit);
    if (info?.retention > 0 && Math.abs(bit.timestamp - Date.now()) > info.retention)
      return undefined;
    const given = [
      ['value', bit.value, VALUE],
      ...Object.entries(bit.dimensions).map((entry) => [...entry, DIMENSION]),
      ...Object.entries(bit.tags).map((entry) => [...entry, TAG]),
    ].map(([name, value, fieldClass]) => ({
      name,
      value,
      fieldClass,
      indexType: INDEX_TYPES[typeof value],
    }));
    const clash = given.find(
      ({ name, indexType }) => (fields.get(name)?.indexType ?? indexType) !== indexType,
    );
    if (clash)
      return `mismatch type for field ${clash.name} : new type is incompatible with old type`;
    for (const field of given) fields.set(field.name, field);
    if (Buffer.byteLength(given.map(({ name, value }) => name + value).join('')) > 5000) {
      return 'Error in CommitLog write request with reasons: List(null)';
    }
    const namespace = `${bit.db}/${bit.namespace}`;
    if (Object.values(bit.tags).includes('')) this.stalled.add(namespace);
    delete bit.dimensions.value;
    delete bit.dimensions.timestamp;
    if (!this.stalled.has(namespace) && /^[a-zA-Z]\w*$/.test(bit.metric)) this.bits.push(bit);
    return undefined;
  }

  private metric({ db, namespace, metric }) {
    const key = `${db}/${namespace}/${metric}`;
    if (!this.metrics.has(key)) this.metrics.set(key, { fields: new Map() });
    return this.metrics.get(key);
  }
}
