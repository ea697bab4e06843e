import { expect } from 'vitest';
import { readMessage } from '@millrace/sqs/receive';

export function sizeOf({ MessageBody, MessageAttributes = {} }) {
  const attributes = Object.entries(MessageAttributes).map(
    ([name, { DataType, StringValue }]) => name + DataType + StringValue,
  );
  return Buffer.byteLength(MessageBody + attributes.join(''));
}

export const sdkError = (name, httpStatusCode) =>
  Object.assign(new Error(name), { name, $metadata: { httpStatusCode } });

/** Stands in for an SQS client, for the faults and limits that ElasticMQ cannot be made to show. */
export class ScriptedQueue {
  messages = [];
  calls = [];
  seenIds = new Set();
  mostInFlight = 0;
  /** Each may throw, or wait. */
  beforeCall = () => undefined;
  afterCall = () => undefined;
  /** Returns the failure of an entry, if it is to fail. */
  failEntry = () => undefined;
  #inFlight = 0;

  constructor(maxBytes = 1_048_576) {
    this.maxBytes = maxBytes;
  }

  async send({ input: { Entries, QueueName } }) {
    if (QueueName) return { QueueUrl: `http://127.0.0.1/0/${QueueName}` };
    if (!Entries) return { Attributes: { MaximumMessageSize: String(this.maxBytes) } };
    this.calls.push(Entries);
    this.mostInFlight = Math.max(this.mostInFlight, ++this.#inFlight);
    try {
      await this.beforeCall(Entries);
      const reply = this.#take(Entries);
      await this.afterCall(Entries);
      return reply;
    } finally {
      this.#inFlight--;
    }
  }

  #take(entries) {
    expect(entries.length).toBeLessThanOrEqual(10);
    expect(entries.reduce((sum, entry) => sum + sizeOf(entry), 0)).toBeLessThanOrEqual(1_048_576);
    const reply = { Successful: [], Failed: [] };
    for (const entry of entries) {
      expect(sizeOf(entry)).toBeLessThanOrEqual(this.maxBytes);
      const { Id, MessageDeduplicationId: id, MessageBody: Body } = entry;
      const failure = this.failEntry(entry);
      (failure ? reply.Failed : reply.Successful).push({ Id, ...failure });
      if (failure || this.seenIds.has(id)) continue;
      if (id) this.seenIds.add(id);
      this.messages.push({ ...entry, Body });
    }
    return reply;
  }

  async records(options) {
    return (await Promise.all(this.messages.map((each) => readMessage(each, options)))).flat();
  }
}
