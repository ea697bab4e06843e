import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { DnsSrvDiscovery, TopicUri } from '../src/index.js';

const [SERVER_FAILURE, NO_SUCH_NAME] = [2, 3];
const uri = TopicUri.parse('secure:/rn:kafka:prod:aws_eu-north-1:pii:main:orders');
const NAME = '_kafka-tls._tcp.main.pii.eu-north-1.aws.prod.example.test';

type Srv = [priority: number, weight: number, port: number, target: string];

const words = (...values: number[]) =>
  Buffer.from(values.flatMap((value) => [value >> 8, value & 255]));

function answerOf([priority, weight, port, target]: Srv) {
  const labels = target
    .split('.')
    .filter(Boolean)
    .flatMap((label) => [label.length, ...Buffer.from(label)]);
  const data = Buffer.concat([words(priority, weight, port), Buffer.from([...labels, 0])]);
  return Buffer.concat([words(0xc00c, 33, 1, 0, 0, data.length), data]);
}

/** A name server on loopback. A zone's entry is its records, or a response code. */
async function serve(zone: Record<string, Srv[] | number>) {
  const socket = createSocket('udp4');
  onTestFinished(() => void socket.close());
  socket.on('message', (query, sender) => {
    const labels = [];
    let position = 12;
    for (; query[position] > 0; position += query[position] + 1) {
      labels.push(query.toString('latin1', position + 1, position + 1 + query[position]));
    }
    const entry = zone[labels.join('.').toLowerCase()] ?? NO_SUCH_NAME;
    const [code, records] = typeof entry === 'number' ? [entry, []] : [0, entry];
    const header = words(query.readUInt16BE(0), 0x8580 | code, 1, records.length, 0, 0);
    socket.send(
      Buffer.concat([header, query.subarray(12, position + 5), ...records.map(answerOf)]),
      sender.port,
      sender.address,
    );
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { servers: [`127.0.0.1:${socket.address().port}`], timeoutMs: 10_000 };
}

test('answers with the records of the conventional name, the preferred first', async () => {
  const zone = {
    [NAME]: [
      [20, 9, 3, 'c.test'],
      [10, 1, 2, 'b.test'],
      [10, 5, 1, 'a.test'],
    ] as Srv[],
  };
  const provider = new DnsSrvDiscovery({ domain: 'example.test', ...(await serve(zone)) });
  expect(await provider.discover(uri)).toEqual({ brokers: ['a.test:1', 'b.test:2', 'c.test:3'] });
  expect(await provider.discover(TopicUri.parse(String(uri.rn)))).toBeUndefined();
  expect(provider.describe(uri)).toBe(NAME);
});

test('looks up a name of your own', async () => {
  const dns = await serve({ '_k._tcp.main.test': [[0, 0, 9092, 'a.test']] });
  const provider = new DnsSrvDiscovery({ name: ({ rn }) => `_k._tcp.${rn.cluster}.test`, ...dns });
  expect(await provider.discover(uri)).toEqual({ brokers: ['a.test:9092'] });
});

test.each([[[]], [[[0, 0, 0, '.']]]] as Srv[][][])(
  'has no answer for the records %j',
  async (records) => {
    const provider = new DnsSrvDiscovery({
      domain: 'example.test',
      ...(await serve({ [NAME]: records })),
    });
    expect(await provider.discover(uri)).toBeUndefined();
  },
);

test('takes a failing server for an outage', async () => {
  const provider = new DnsSrvDiscovery({
    domain: 'example.test',
    ...(await serve({ [NAME]: SERVER_FAILURE })),
  });
  await expect(provider.discover(uri)).rejects.toMatchObject({
    code: 'DISCOVERY_UNAVAILABLE',
    retriable: true,
  });
});
