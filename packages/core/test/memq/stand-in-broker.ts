import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import tls from 'node:tls';
import type { TopicPartition } from '../../src/index.js';
import type { ContractCluster } from '../contract/harness.js';
import { encodeObject, int, sized, type MemqMessage } from './encode-object.js';

const STORAGE = '/memq-storage';
const HEAD_BYTES = 15;
const READ = 2;

/** Answers METADATA and READ as MemQ does, and posts its notifications to a real Kafka. */
export class StandInBroker {
  readonly topics = new Set<string>();
  readonly objects = new Map<string, Buffer>();
  /** Takes the next READs: a status to answer with, or bytes to send before hanging up. */
  readonly mishaps: (number | Buffer)[] = [];
  reads = 0;
  serverset = '';
  private server = new net.Server();
  private readonly sockets = new Set<net.Socket>();
  private stored = 0;

  constructor(private readonly kafka: ContractCluster) {}

  get connectionsAccepted(): number {
    return this.sockets.size;
  }

  get address(): string {
    return `127.0.0.1:${this.port}`;
  }

  private get port(): number {
    return (this.server.address() as net.AddressInfo).port;
  }

  async start(kafkaBrokers: string[], certificate?: tls.TlsOptions): Promise<void> {
    this.serverset = join(await mkdtemp(join(tmpdir(), 'memq-')), 'serverset');
    await writeFile(this.serverset, kafkaBrokers.join('\n'));
    const serve = (socket: net.Socket) => this.serve(socket);
    this.server = certificate ? tls.createServer(certificate, serve) : net.createServer(serve);
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
  }

  async stop(): Promise<void> {
    for (const socket of this.sockets) socket.destroy();
    this.server.close();
    await rm(join(this.serverset, '..'), { recursive: true });
  }

  /** Stores one object, posts its notification with any changes, and gives its path. */
  async store(
    partition: TopicPartition,
    messages: MemqMessage[],
    changes: object = {},
  ): Promise<string> {
    const { topic } = partition;
    const object = await encodeObject(messages);
    const path = `${STORAGE}/${topic}/${this.stored++}`;
    this.objects.set(path, object);
    const notification = {
      topic,
      path,
      objectSize: object.length,
      numBatchMessages: messages.length,
      ...changes,
    };
    const timestamp = messages
      .flatMap(({ records }) => records)
      .reduce((latest, record) => Math.max(latest, record.timestamp), 0);
    await this.kafka.write(notificationsOf(partition), [
      { value: JSON.stringify(notification), timestamp },
    ]);
    return path;
  }

  asCluster(connect: ContractCluster['connect']): ContractCluster {
    const { kafka, topics } = this;
    return {
      connect,
      async createTopic(topic, partitions) {
        await kafka.createTopic(notificationTopic(topic), partitions);
        topics.add(topic);
      },
      async deleteTopic(topic) {
        topics.delete(topic);
        await kafka.deleteTopic(notificationTopic(topic));
      },
      growTopic: (topic, from, to) => kafka.growTopic(notificationTopic(topic), from, to),
      write: async (partition, records) =>
        void (await this.store(
          partition,
          records.map((record) => ({ records: [record] })),
        )),
      expire: (partition) => kafka.expire(notificationsOf(partition)),
    };
  }

  private serve(socket: net.Socket): void {
    this.sockets.add(socket);
    let pending = Buffer.alloc(0);
    socket.on('error', () => undefined);
    socket.on('data', (chunk: Buffer) => {
      pending = Buffer.concat([pending, chunk]);
      if (pending.length < 4 || pending.length < 4 + pending.readInt32BE(0)) return;
      const [head, body] = [pending.subarray(4, HEAD_BYTES), pending.subarray(HEAD_BYTES)];
      pending = Buffer.alloc(0);
      const mishap = head.at(-1) === READ ? this.mishaps.shift() : undefined;
      if (Buffer.isBuffer(mishap)) return void socket.end(mishap);
      const answer = mishap ?? (head.at(-1) === READ ? this.read(body) : this.metadata(body));
      const [status, reply] = typeof answer === 'number' ? [answer, ''] : [200, answer];
      socket.write(sized(4, head, int(2, status), sized(2), reply));
    });
  }

  private read(body: Buffer): Buffer | number {
    this.reads++;
    const { path } = JSON.parse(body.subarray(4 + body.readInt16BE(0), -9).toString());
    const object = this.objects.get(path);
    return object ? sized(4, object) : 204;
  }

  private metadata(body: Buffer): Buffer | number {
    const asked = body.length > 0 ? [body.subarray(2).toString()] : [...this.topics];
    if (!asked.every((topic) => this.topics.has(topic))) return 404;
    const brokers = [
      int(2, 1),
      sized(2, 'local'),
      sized(2, '127.0.0.1'),
      int(2, (this.port << 16) >> 16),
    ];
    return Buffer.concat(
      asked.flatMap((topic) => {
        const properties = Object.entries({
          storageDirs: STORAGE,
          bucket: 'memq-objects',
          notificationTopic: notificationTopic(topic),
          notificationServerset: this.serverset,
        });
        const settings = [
          int(2, properties.length),
          ...properties.flat().map((text) => sized(2, text)),
        ];
        return [sized(2, topic), ...brokers, sized(2, 'filesystem'), ...settings, ...brokers];
      }),
    );
  }
}

export function notificationTopic(topic: string): string {
  return `${topic}-notifications`;
}

export function notificationsOf({ topic, partition }: TopicPartition): TopicPartition {
  return { topic: notificationTopic(topic), partition };
}
