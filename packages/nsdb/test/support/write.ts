import { makeSegment, makeWriteContext } from '@millrace/core';

/** Writes records to a sink as one segment of the topic `in`, and gives the rejects' reasons by offset. */
export async function write(sink, records, fields = {}, timestamp = Date.now()) {
  const values = records.map((record) => {
    const isRaw = record === null || typeof record === 'string' || Buffer.isBuffer(record);
    return { value: isRaw ? record : JSON.stringify(record), timestamp };
  });
  const context = makeWriteContext();
  await sink.write(makeSegment(values, { topic: 'in', ...fields }), context);
  return context.rejects
    .map(({ message, reason }) => [message.offset, reason])
    .sort((a, b) => a[0] - b[0]);
}

export function open(sink, topics = ['in']) {
  return sink.open({ topics, signal: new AbortController().signal });
}

export function errorOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

export function range(length: number) {
  return Array.from({ length }, (_, index) => index);
}
