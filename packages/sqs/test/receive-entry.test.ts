import { expect, test, vi } from 'vitest';

const loaded = vi.hoisted(() => []);
vi.mock('@millrace/core', () => (loaded.push('core'), {}));
vi.mock('kafkajs', () => (loaded.push('kafkajs'), {}));
vi.mock('yaml', () => (loaded.push('yaml'), {}));
vi.mock('@aws-sdk/client-sqs', () => (loaded.push('sqs'), {}));
vi.mock('@aws-sdk/client-s3', () => (loaded.push('s3'), {}));

test('a receiver loads no Kafka code and no SDK, unlike the main entry', async () => {
  const { readMessage, binBase64 } = await import('@millrace/sqs/receive');
  expect(await readMessage({ body: 'QQ==' }, { format: binBase64() })).toHaveLength(1);
  expect(loaded).toEqual([]);

  await import('@millrace/sqs');
  expect(loaded.sort()).toEqual(['core', 'yaml']);
});
