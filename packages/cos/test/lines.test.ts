import { makeSegment, makeWriteContext } from '@millrace/core';
import { lines } from '@millrace/cos';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encode } from './support.js';

test('any selection of values without line breaks is written byte for byte', async () => {
  const value = fc
    .uint8Array({ maxLength: 300 })
    .map((bytes) => bytes.filter((byte) => byte !== 10 && byte !== 13));
  const record = fc.record({
    value,
    key: fc.option(fc.uint8Array({ size: 'medium' })),
    isChosen: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 1, maxLength: 40 }), async (records) => {
      const writer = lines().open(makeWriteContext());
      const chosen = [...records.keys()].filter((i) => records[i]?.isChosen);
      for (const batch of makeSegment(records).batches) {
        writer.write(batch);
        writer.write(batch.select(chosen));
      }
      const written = [...records, ...records.filter(({ isChosen }) => isChosen)];
      const expected = Buffer.concat(written.flatMap((each) => [each.value, Buffer.from('\n')]));
      expect(expected.equals(await writer.end())).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('any pretty-printed JSON becomes one line', async () => {
  await fc.assert(
    fc.asyncProperty(fc.jsonValue({ stringUnit: 'binary-ascii' }), async (value) => {
      const { body } = await encode(lines(), [
        `${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')}\n`,
      ]);
      expect(String(body)).toBe(`${JSON.stringify(value)}\n`);
    }),
    { seed: 2 },
  );
});

test('what a line cannot hold is rejected, and its neighbours are kept as they are', async () => {
  const { body, rejects } = await encode(lines(), [
    '{ "a" : 1 }',
    'a\nb',
    null,
    '',
    'a\rb',
    'crlf\r',
    '[\n1.50,1e400]',
  ]);
  expect(String(body)).toBe('{ "a" : 1 }\n\ncrlf\r\n[1.50,1e400]\n');
  expect(rejects.map(([offset]) => offset)).toEqual([1, 2, 4]);
});
