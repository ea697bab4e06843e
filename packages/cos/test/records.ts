import fc from 'fast-check';

const json = fc.jsonValue({ stringUnit: 'binary', maxDepth: 2 });
const text = fc.oneof(
  fc.string(),
  fc.string({ unit: 'binary' }),
  json.map((value) => JSON.stringify(value)),
  json.map((value) => JSON.stringify({ value }, null, 1)),
  fc.constantFrom(
    '',
    'null',
    ' {}',
    '[] ',
    '\ufeff{}',
    '{"a":"\\ud800"}',
    '{"n":1.0,"n":18446744073709551615}',
  ),
);
const bytes = fc.option(
  fc
    .oneof(text, fc.uint8Array({ maxLength: 200 }), fc.constant([0x5b, 0x22, 0xff, 0x22, 0x5d]))
    .map((each) => Buffer.from(each as string)),
);

/** Records of every awkward kind. */
export const anyRecord = fc.record(
  {
    key: bytes,
    value: bytes,
    timestamp: fc.integer({ min: 0, max: 1.7e12 }),
    headers: fc.array(
      fc.record(
        { key: fc.constantFrom('a', 'a', 'é"\n', ''), value: bytes },
        { noNullPrototype: true },
      ),
      { maxLength: 3 },
    ),
  },
  { noNullPrototype: true },
);
