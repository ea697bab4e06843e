import type { SQSClientConfig } from '@aws-sdk/client-sqs';
import type { AwsAddress } from '../../../tools/servers/addresses.js';
import type { EventTopic } from '../../fixtures/event-topic.js';

export interface Input extends EventTopic {
  aws: AwsAddress;
  queueUrl: string;
  groupId: string;
}

export function clientConfigOf({ aws }: Input): SQSClientConfig {
  return { ...aws, useQueueUrlAsEndpoint: false };
}

/** What the recording endpoint was sent for a queue. */
export interface Recording {
  bodies: string[];
  billedRequests: number;
}

export async function recordingOf({ aws, queueUrl }: Input): Promise<Recording> {
  const response = await fetch(aws.endpoint + new URL(queueUrl).pathname);
  return (await response.json()) as Recording;
}
