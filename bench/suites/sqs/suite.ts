import { CreateQueueCommand, DeleteQueueCommand, ReceiveMessageCommand } from '@aws-sdk/client-sqs';
import { binBase64, binZip, packed } from '@millrace/sqs';
import { localAccount } from '../../../tools/servers/addresses.js';
import { sqsClient } from '../../../tools/servers/aws.js';
import { requireServer, uniqueName } from '../../../tools/servers/index.js';
import { LOOPBACK } from '../../../tools/servers/ports.js';
import { eventTopic } from '../../fixtures/event-topic.js';
import { eventFactory } from '../../fixtures/events.js';
import { startHelperServer } from '../../fixtures/helper-server.js';
import { startLatencyProxy } from '../../fixtures/latency-proxy.js';
import { defineJob, defineSuite, type JobContext, type TurnOutput } from '../../harness/suite.js';
import { recordingOf, type Input } from './input.js';
import { ONE_BY_ONE_RECORDS } from './kafkajs.js';

type Setup = Omit<Input, 'queueUrl' | 'groupId'>;

const millrace = new URL('./millrace.ts', import.meta.url);
const kafkajs = new URL('./kafkajs.ts', import.meta.url);
const ONE_BY_ONE = 'One send each';
const BATCHES = 'kafkajs, batches of ten';
const plainContenders = [
  { name: 'Millrace', ours: true, module: millrace, export: 'sendPlain' },
  { name: BATCHES, module: kafkajs, export: 'batchesOfTen' },
  { name: ONE_BY_ONE, module: kafkajs, export: 'oneByOne' },
];
const plainTargets = [
  { metric: 'wall', ratio: 8, against: ONE_BY_ONE },
  { metric: 'wall', ratio: 2, against: BATCHES },
  { metric: 'cpu', ratio: 1 },
];

async function withLatency(port: number, records: number, context: JobContext): Promise<Setup> {
  const proxy = await startLatencyProxy({ port, roundTripMs: 10 });
  context.defer(proxy.stop);
  const aws = { ...localAccount, endpoint: `http://${LOOPBACK}:${proxy.port}` };
  return { ...(await eventTopic({ records: records * context.scale })), aws };
}

async function withRecorder(records: number, context: JobContext): Promise<Setup> {
  const server = await startHelperServer(new URL('./recording-sqs-main.ts', import.meta.url));
  context.defer(server.stop);
  return withLatency(server.port, records, context);
}

function recordedQueue(setup: Setup): Input {
  return { ...setup, groupId: uniqueName(), queueUrl: `${setup.aws.endpoint}/0/${uniqueName()}` };
}

async function realQueue(setup: Setup, { defer }: JobContext): Promise<Input> {
  const client = sqsClient();
  defer(() => client.destroy());
  const { QueueUrl = '' } = await client.send(new CreateQueueCommand({ QueueName: uniqueName() }));
  defer(() => client.send(new DeleteQueueCommand({ QueueUrl })));
  return { ...setup, groupId: uniqueName(), queueUrl: QueueUrl };
}

async function drain({ queueUrl: QueueUrl }: Input): Promise<string[]> {
  const client = sqsClient({ cacheMiddleware: true });
  const request = { QueueUrl, MaxNumberOfMessages: 10, VisibilityTimeout: 3600 };
  const bodies: string[] = [];
  const receiveAll = async (): Promise<void> => {
    for (;;) {
      const { Messages = [] } = await client.send(new ReceiveMessageCommand(request));
      if (Messages.length === 0) return;
      bodies.push(...Messages.map(({ Body = '' }) => Body));
    }
  };
  await Promise.all(Array.from({ length: 8 }, receiveAll)).finally(() => client.destroy());
  return bodies;
}

/** Throws unless each value is an event of the topic, exactly, and none is there twice. */
function countEvents(values: readonly string[]): number {
  const eventAt = eventFactory({});
  const ids = new Set<number>();
  for (const value of values) {
    const { id } = JSON.parse(value) as { id: number };
    if (value !== eventAt(id) || ids.has(id)) throw new Error(`Event ${id} is wrong or doubled.`);
    ids.add(id);
  }
  return ids.size;
}

function check(outputs: TurnOutput[], input: Setup): void {
  for (const { contender, records, output } of outputs) {
    const due = Math.min(input.records, contender === ONE_BY_ONE ? ONE_BY_ONE_RECORDS : Infinity);
    if (records !== due || output !== due) {
      throw new Error(`${contender} sent ${records} of ${due} records, and ${output} arrived.`);
    }
  }
}

/** Told apart by their first bytes: "MRP", a zip's "PK", or an event's own. */
async function decodeBin(body: string): Promise<string[]> {
  const format = body.startsWith('TVJQ') ? packed : body.startsWith('UEsD') ? binZip : binBase64;
  return (await format().decode(body)).map(String);
}

export default defineSuite({
  servers: ['kafka', 'sqs'],
  jobs: [
    defineJob({
      name: 'SQS plain, to ElasticMQ 10 ms away',
      targets: plainTargets,
      setup: (context) =>
        withLatency(Number(new URL(requireServer('sqs').endpoint).port), 20_000, context),
      beforeTurn: realQueue,
      readOutput: async (input) => countEvents(await drain(input)),
      check,
      contenders: plainContenders,
    }),
    defineJob({
      name: 'SQS plain, to an endpoint that only records, 10 ms away',
      targets: plainTargets,
      setup: (context) => withRecorder(30_000, context),
      beforeTurn: recordedQueue,
      readOutput: async (input) => countEvents((await recordingOf(input)).bodies),
      check,
      contenders: plainContenders,
    }),
    defineJob({
      name: 'SQS billed requests',
      targets: [{ metric: 'billedRequests', ratio: 2 }],
      setup: (context) => withRecorder(30_000, context),
      beforeTurn: recordedQueue,
      async readOutput(input) {
        const { bodies } = await recordingOf(input);
        return countEvents((await Promise.all(bodies.map(decodeBin))).flat());
      },
      check,
      contenders: [
        { name: 'Millrace packed', ours: true, module: millrace, export: 'sendPacked' },
        { name: 'binBase64, largest bins', module: kafkajs, export: 'base64Bins' },
        { name: 'binZip, largest bins', module: kafkajs, export: 'zipBins' },
      ],
    }),
  ],
});
