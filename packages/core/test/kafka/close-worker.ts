import { BatchBuilder, KafkaTransport } from '../../src/index.js';

// Closes a transport in the midst of all that it can do. The process must then end by itself.
const [broker, topic] = process.argv.slice(2);
const partition = { topic, partition: 0 };
const transport = new KafkaTransport({ brokers: [broker], connectionTimeoutMs: 600_000 });
const records = () => {
  const builder = new BatchBuilder();
  builder.append({ value: 'a', timestamp: 0 });
  return builder;
};
const ignore = () => undefined;

await transport.openWriter({ compression: 'zstd' }).append(partition, records());
const reader = transport.openReader();
reader.seek({ ...partition, offset: 0 });
await reader.next();
await new Promise((onAssigned, onError) => {
  transport.joinGroup(
    { groupId: topic, topics: [topic] },
    { onAssigned, onError, onLost: ignore, onRevoked: async () => undefined },
  );
});
const pending = [
  reader.next(),
  transport.openWriter({ transactionalId: topic }).append(partition, records()),
  ...Array.from({ length: 20 }, () => transport.describeTopic(`${topic}-absent`)),
];
await new Promise(setImmediate);
await Promise.allSettled([...pending, transport.close()]);
process.stdout.write('closed');
