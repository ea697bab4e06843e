// Loaded here, as it is for the rivals, so that its loading is not timed.
import '@aws-sdk/client-sqs';
import { Pipeline } from '@millrace/core';
import { packed, plain, SqsSink, type BodyFormat } from '@millrace/sqs';
import type { Contender, Measure } from '../../harness/suite.js';
import { clientConfigOf, recordingOf, type Input } from './input.js';

async function mirror(input: Input, format: BodyFormat, measure: Measure): Promise<number> {
  const { brokers, topic, groupId, queueUrl } = input;
  const sink = new SqsSink({ queueUrl, clientConfig: clientConfigOf(input), format });
  const pipeline = new Pipeline({ brokers, topics: [topic], groupId, sink });
  await measure(() => pipeline.run({ until: 'caught-up' }));
  return sink.stats().records;
}

export const sendPlain: Contender<Input> = async (input, measure) => ({
  records: await mirror(input, plain(), measure),
});

export const sendPacked: Contender<Input> = async (input, measure) => {
  const records = await mirror(input, packed(), measure);
  return { records, metrics: { billedRequests: (await recordingOf(input)).billedRequests } };
};
