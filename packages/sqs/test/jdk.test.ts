import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { makeSegment } from '@millrace/core';
import { programs, run } from '../../../tools/servers/index.js';
import { awkwardValues, events, formats, key } from './support/formats.js';

test.skipIf(!programs.java)(
  "the JDK's Base64, cipher and zip classes read our bodies",
  async () => {
    const values = [
      ...awkwardValues,
      ...events(3000).map(Buffer.from),
      Buffer.alloc(40_000, 'big'),
    ];
    const records = values.map((value, i) => ({
      value,
      offset: 2 ** 33 + 2 * i,
      timestamp: (2 ** 33 + 2 * i) * 1000,
      key: i % 2 ? 'key' : null,
      headers: i % 3 ? {} : { trace: 'abc', none: null },
    }));
    const [batch] = makeSegment(records).batches;

    const lines = [];
    const expected = [];
    for (const format of Object.values(formats).filter(({ name }) => name !== 'plain')) {
      for (const { text, start, end } of await format.encode(batch, 16_000)) {
        lines.push(`${format.name} ${text}\n`);
        expected.push(
          values
            .slice(start, end)
            .map((value) => value.toString('hex'))
            .join(','),
        );
      }
    }

    const source = fileURLToPath(new URL('./support/Decode.java', import.meta.url));
    const output = await run(programs.java, [source, key], { input: lines.join('') });
    expect(output.toString().split(/\r?\n/).slice(0, -1)).toEqual(expected);
  },
  90_000,
);
