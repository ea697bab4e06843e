import {
  CreateQueueCommand,
  DeleteQueueCommand,
  GetQueueAttributesCommand,
} from '@aws-sdk/client-sqs';
import { onTestFinished } from 'vitest';
import { receiveMessages } from '@millrace/sqs/receive';
import { sqsClient } from '../../../../tools/servers/aws.js';
import { uniqueName } from '../../../../tools/servers/index.js';

/** A queue that lasts for one test. */
export async function createQueue({ fifo = false, name = uniqueName() } = {}) {
  const client = sqsClient();
  const queueName = fifo ? `${name}.fifo` : name;
  const Attributes = fifo ? { FifoQueue: 'true' } : {};
  const { QueueUrl } = await client.send(
    new CreateQueueCommand({ QueueName: queueName, Attributes }),
  );
  onTestFinished(async () => {
    await client.send(new DeleteQueueCommand({ QueueUrl }));
    client.destroy();
  });

  return {
    client,
    queueName,
    queueUrl: QueueUrl,
    async counts() {
      const request = new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['All'] });
      const { Attributes } = await client.send(request);
      return {
        visible: Number(Attributes.ApproximateNumberOfMessages),
        hidden: Number(Attributes.ApproximateNumberOfMessagesNotVisible),
      };
    },
    async drain(options = {}) {
      const all = { client, queueUrl: QueueUrl, until: 'empty', waitSeconds: 1, ...options };
      const deliveries = [];
      for await (const delivery of receiveMessages(all)) deliveries.push(delivery);
      return { deliveries, records: deliveries.flatMap(({ records }) => records) };
    },
  };
}
