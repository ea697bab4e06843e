import { PscConsumer } from '@millrace/core';
import { expect, test } from 'vitest';
import { closing, memoryCluster, numbers, take, takeTexts } from './support.js';

const [first, second] = [0, 1].map((partition) => ({ topic: 't', partition }));

test('pausing all for back-pressure fetches nothing twice', async () => {
  const cluster = memoryCluster({ values: numbers(30) });
  const consumer = await cluster.consumer();
  const texts = await takeTexts(consumer, 1);
  while (texts.length < 30) {
    consumer.pause();
    expect(await consumer.poll(1)).toEqual([]);
    consumer.resume();
    texts.push(...(await takeTexts(consumer, 1)));
  }
  expect(texts).toEqual(numbers(30));
  expect(consumer.stats().records).toBe(30);
});

test('what is kept of a paused partition is not in the way of one that is resumed', async () => {
  const consumer = await memoryCluster({ partitions: 2, values: numbers(10) }).consumer();
  const [{ partition }] = await take(consumer, 1);
  const other = { topic: 't', partition: 1 - partition };
  consumer.pause();
  consumer.resume([other]);
  expect(await take(consumer, 5)).toMatchObject(Array(5).fill(other));
  expect(await consumer.poll(20)).toEqual([]);
  consumer.resume();
  expect((await take(consumer, 4)).map(({ offset }) => offset)).toEqual([1, 2, 3, 4]);
});

test('nor of one that is assigned later', async () => {
  const { transport } = memoryCluster({ partitions: 2, values: numbers(10) });
  const consumer = closing(new PscConsumer({ transport }));
  await consumer.assign([first]);
  await take(consumer, 1);
  consumer.pause([first]);
  await consumer.assign([first, second]);
  expect(await take(consumer, 5)).toMatchObject(Array(5).fill(second));
});
