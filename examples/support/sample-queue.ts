import { randomUUID } from 'node:crypto';
import {
  CreateQueueCommand,
  ReceiveMessageCommand,
  SendMessageBatchCommand,
  SQSClient,
  type Message,
} from '@aws-sdk/client-sqs';

interface SampleQueue {
  client: Pick<SQSClient, 'send' | 'destroy'>;
  queueName: string;
}

/** A new FIFO queue: in memory, or on the SQS that `AWS_ENDPOINT_URL_SQS` names. */
export async function sampleQueue(): Promise<SampleQueue> {
  const queueName = `example-${randomUUID().slice(0, 8)}.fifo`;
  if (!process.env.AWS_ENDPOINT_URL_SQS) return { client: memoryClient(), queueName };
  const client = new SQSClient({ useQueueUrlAsEndpoint: false });
  const queue = { QueueName: queueName, Attributes: { FifoQueue: 'true' } };
  await client.send(new CreateQueueCommand(queue));
  return { client, queueName };
}

/** Just enough to hand each message over once. */
function memoryClient(): SampleQueue['client'] {
  const messages: Message[] = [];
  async function send(command: unknown): Promise<object> {
    if (command instanceof ReceiveMessageCommand) return { Messages: messages.splice(0, 10) };
    if (!(command instanceof SendMessageBatchCommand)) return { QueueUrl: 'memory' };
    const { Entries = [] } = command.input;
    messages.push(...Entries.map((entry) => ({ ...entry, Body: entry.MessageBody })));
    return { Successful: Entries };
  }
  return { send, destroy: () => undefined };
}
