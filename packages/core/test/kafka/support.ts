import { crc32c } from '@node-rs/crc32';
import { onTestFinished } from 'vitest';
import {
  createTopic,
  deleteTopic,
  requireServer,
  type TopicOptions,
} from '../../../../tools/servers/index.js';
import {
  BatchBuilder,
  KafkaTransport,
  type Bytes,
  type KafkaTransportOptions,
} from '../../src/index.js';
import { PendingBatch } from '../../src/kafka/writer/pending-batch.js';
import { T0 } from '../contract/harness.js';
import { BrokerProxy } from './broker-proxy.js';

export function connect(options: Partial<KafkaTransportOptions> = {}) {
  const transport = new KafkaTransport({
    ...options,
    brokers: options.brokers ?? requireServer('kafka').brokers,
  });
  onTestFinished(() => transport.close());
  return transport;
}

export async function newTopic(options?: TopicOptions) {
  const topic = await createTopic(options);
  onTestFinished(() => deleteTopic(topic).catch(() => undefined));
  const [first, second] = [0, 1].map((partition) => ({ topic, partition }));
  return { topic, groupId: `${topic}-group`, first, second, start: [{ ...first, offset: 0 }] };
}

/** A topic, a transport that reaches it through a proxy, and a way to write past the proxy. */
export async function behindProxy(
  options?: TopicOptions & Partial<Omit<KafkaTransportOptions, 'brokers'>>,
) {
  const [proxy, names] = await Promise.all([BrokerProxy.start(), newTopic(options)]);
  const direct = connect();
  const writer = direct.openWriter();
  const write = (...values: Bytes[]) => writer.append(names.first, batchOf(...values));
  return {
    ...names,
    proxy,
    direct,
    write,
    transport: connect({ ...options, brokers: proxy.brokers }),
  };
}

export function batchOf(...values: (Bytes | null)[]) {
  const builder = new BatchBuilder();
  for (const value of values) builder.append({ value, timestamp: T0 });
  return builder;
}

export function withChecksum(batch: Buffer) {
  batch.writeUInt32BE(crc32c(batch.subarray(21)), 17);
  return batch;
}

export interface StoredAs {
  codec?: 'gzip' | 'snappy' | 'lz4' | 'zstd';
  leaderEpoch?: number;
  /** Makes it part of this producer's transaction. */
  producerId?: bigint;
}

/** A batch as a broker would store it. */
export async function stored(baseOffset: number, records: BatchBuilder, as: StoredAs = {}) {
  const batch = new PendingBatch(records, 0);
  if (as.codec) await batch.compress(as.codec);
  batch.seal({ producerId: as.producerId ?? 1n, producerEpoch: 0 }, 0, as.producerId !== undefined);
  batch.bytes.writeBigInt64BE(BigInt(baseOffset), 0);
  batch.bytes.writeInt32BE(as.leaderEpoch ?? 0, 12);
  return batch.bytes;
}
