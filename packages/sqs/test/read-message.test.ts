import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeSegment, makeWriteContext } from '@millrace/core';
import { aes, binBase64, packed, plain, readMessage, SqsSink } from '@millrace/sqs';
import { offsetRuns, parseSource } from '../src/formats/attributes.js';
import { key, otherKey, withCode } from './support/formats.js';
import { ScriptedQueue } from './support/scripted-queue.js';

async function messageOf(format, records) {
  const client = new ScriptedQueue();
  const segment = makeSegment(records, { topic: 'orders', partition: 2, startOffset: 5 });
  await new SqsSink({ client, queueName: 'q', format }).write(segment, makeWriteContext());
  return client.messages[0];
}

const failure = (message, options) => expect(readMessage(message, options)).rejects;

test('reads a record of a Lambda event, with the offset of each value', async () => {
  const { Body, MessageAttributes } = await messageOf(binBase64(), ['a', null, 'b', 'c']);
  const messageAttributes = Object.fromEntries(
    Object.entries(MessageAttributes).map(([name, { StringValue }]) => [
      name,
      { stringValue: StringValue, dataType: 'String' },
    ]),
  );
  const source = { topic: 'orders', partition: 2, firstOffset: 5, lastOffset: 8 };
  expect(await readMessage({ body: Body, messageAttributes })).toEqual(
    Object.entries({ a: 5, b: 7, c: 8 }).map(([text, offset]) => ({
      value: Buffer.from(text),
      topic: 'orders',
      partition: 2,
      offset,
      source,
    })),
  );
});

test('any offsets survive their attribute', () => {
  const gaps = fc.array(fc.constantFrom(1, 1, 2, 2 ** 40), { minLength: 1 });
  const property = fc.property(gaps, (steps) => {
    let offset = -1;
    const offsets = steps.map((step) => (offset += step));
    const text = `t:0:${offsetRuns(Float64Array.from(offsets))}`;
    expect(parseSource(text, offsets.length).offsets).toEqual(offsets);
  });
  fc.assert(property, { seed: 7 });
  for (const text of ['', 't:0:', 't:0:9-3', 't:0:1,,2', 't:0:0-9007199254740990']) {
    expect(() => parseSource(text, 1)).toThrow(/cannot be read/);
  }
});

test('guesses no format', async () => {
  await failure({ Body: 'QQ==' }).toThrow(/MessageAttributeNames/);
  expect(await readMessage({ Body: 'QQ==' }, { format: binBase64() })).toEqual([
    { value: Buffer.from('A') },
  ]);
  const later = { Body: 'x', MessageAttributes: { MillraceFormat: { StringValue: 'packed9' } } };
  await failure(later).toMatchObject(withCode('SQS_UNKNOWN_FORMAT'));
});

test('a given format is the only one accepted', async () => {
  await failure(await messageOf(plain(), ['forged']), { format: packed({ key }) }).toMatchObject(
    withCode('SQS_UNEXPECTED_FORMAT'),
  );
});

test.each([aes, packed])(
  '%o finds its key among several, and names a wrong one',
  async (format) => {
    const message = await messageOf(format({ key }), ['secret']);
    const [record] = await readMessage(message, { key: otherKey, otherKeys: [key] });
    expect(String(record.value)).toBe('secret');
    for (const options of [{}, { key: otherKey }, { format: format({ key: otherKey }) }]) {
      await failure(message, options).toThrow(/key that was not given/);
    }
  },
);

test('notices a bin that was cut between two values', async () => {
  const message = await messageOf(binBase64(), ['one', 'two']);
  await failure({ ...message, Body: 'b25l' }).toThrow(/1 of the 2 records/);
});

test.each([
  ['software.amazon.payloadoffloading.PayloadS3Pointer', 'ExtendedPayloadSize'],
  ['com.amazon.sqs.javamessaging.MessageS3Pointer', 'SQSLargePayloadSize'],
])('follows a %s, into the given bucket only', async (type, attribute) => {
  const message = {
    Body: JSON.stringify([type, { s3BucketName: 'big', s3Key: 'k' }]),
    MessageAttributes: { [attribute]: { StringValue: '5' } },
  };
  const holding = (text, bucket = 'big') => ({
    format: plain(),
    store: { bucket, get: async () => text && Buffer.from(text) },
  });
  expect(await readMessage(message, holding('large'))).toEqual([{ value: Buffer.from('large') }]);
  await failure(message, { format: plain() }).toThrow(/give a store/);
  await failure(message, holding('large', 'other')).toThrow(/give a store/);
  await failure(message, holding(undefined)).toThrow(/is gone/);
  await failure(message, holding('lar')).toMatchObject(withCode('SQS_BODY_DAMAGED'));
  await failure({ ...message, Body: '[' }, holding('large')).toThrow(/points to an object/);
  await failure(message, { ...holding('large'), maxDecodedBytes: 2 }).toThrow(/maxDecodedBytes/);
});
