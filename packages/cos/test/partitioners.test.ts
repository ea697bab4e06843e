import {
  byJsonDate,
  byJsonField,
  byOffset,
  byTimestamp,
  byTopic,
  compose,
  hiveFolder,
} from '@millrace/cos';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { foldersOf } from './support.js';

const at = (value: unknown) => JSON.stringify({ at: value });
afterEach(() => vi.unstubAllEnvs());

describe.each(['UTC', 'Pacific/Kiritimati', 'America/Los_Angeles'])(
  'on a machine in %s',
  (zone) => {
    test.each([
      ['2016-12-07', '2016-12-07'],
      ['2016-12-07T23:59:59.999999Z', '2016-12-07'],
      ['2016-12-07 23:30:00', '2016-12-07'],
      ['2016-12-07T23:30-05:00', '2016-12-08'],
      ['2016-12-07T00:30:00+01:00[Europe/Paris]', '2016-12-06'],
      ['20161207T233000', '2016-12-07'],
      ['20161207T233000-0100', '2016-12-08'],
      ['2016-W49-3', '2016-12-07'],
      ['2016-342T01', '2016-12-07'],
      ['2016-12-07T24:00:00Z', '2016-12-08'],
      ['2016-12-31T23:59:60Z', '2016-12-31'],
      ['1969-12-31T23:00:00Z', '1969-12-31'],
      ...[
        '2016-02-30',
        '12',
        '2016',
        '07/12/2016',
        '2016-12-07T10:00+xx',
        '',
        1481100000000,
        null,
        {},
        undefined,
      ].map((value) => [value, '1970-01-01']),
    ])('%j is dated %s', (value, day) => {
      vi.stubEnv('TZ', zone);
      expect(foldersOf(byJsonDate('at'), [at(value)])).toEqual([`dt=${day}`]);
    });
  },
);

test('JSON of any other shape has no date, and what is not JSON is rejected', () => {
  expect(
    foldersOf(byJsonDate('at'), [
      '[]',
      '5',
      '{"at":"2016\\u002d12-07"}',
      '{"at":"2016-12-07"',
      '',
      null,
    ]),
  ).toEqual([
    ...['dt=1970-01-01', 'dt=1970-01-01', 'dt=2016-12-07'],
    ...[
      'rejected: its value is not JSON',
      'rejected: its value is not JSON',
      'rejected: it is a tombstone',
    ],
  ]);
});

test.each([
  ['s', '1481100000.5'],
  ['ms', '"1481100000000"'],
  ['us', '1481100000000000'],
  ['ns', '1481100000000000001'],
] as const)('a number counts in %s', (unit, number) => {
  const records = [`{"a":{"b":${number}}}`, '{"a":{"b":1e300}}'];
  expect(foldersOf(byJsonDate('a.b', { unit }), records)).toEqual([
    'dt=2016-12-07',
    'dt=1970-01-01',
  ]);
});

test.each([
  ['year', 'year=2016'],
  ['month', 'year=2016/month=12'],
  ['hour', 'dt=2016-12-07/hour=08'],
  ['minute', 'dt=2016-12-07/hour=08/minute=40'],
] as const)('by %s gives %s', (granularity, folder) => {
  expect(
    foldersOf(byTimestamp({ granularity }), [{ value: null, timestamp: 1481100000000 }]),
  ).toEqual([folder]);
});

test("in a time zone, a time with no offset is that zone's, and the repeated hour is one folder", () => {
  const partitioner = byJsonDate('at', { timeZone: 'America/New_York', granularity: 'hour' });
  const times = [
    '2026-11-01T05:30Z',
    '2026-11-01T06:30Z',
    '2026-11-01T01:30',
    '2026-11-01',
    'never',
  ];
  expect(foldersOf(partitioner, times.map(at))).toEqual([
    ...Array(3).fill('dt=2026-11-01/hour=01'),
    ...['dt=2026-11-01/hour=00', 'dt=1970-01-01/hour=00'],
  ]);
});

test.each(['Asia/Kathmandu', 'Australia/Lord_Howe', 'America/St_Johns'])(
  'minutes in %s are those of Intl',
  (timeZone) => {
    const partitioner = byTimestamp({ timeZone, granularity: 'minute' });
    const format = new Intl.DateTimeFormat('sv', {
      timeZone,
      dateStyle: 'short',
      timeStyle: 'short',
    });
    const nearChanges = [
      '2026-10-03T15:30Z',
      '2026-04-04T15:00Z',
      '2026-03-08T05:30Z',
      '2010-11-07T02:31Z',
    ].map((text) =>
      fc.integer({ min: -7_200_000, max: 7_200_000 }).map((ms) => Date.parse(text) + ms),
    );
    fc.assert(
      fc.property(fc.oneof(fc.integer({ min: 0, max: 4e12 }), ...nearChanges), (timestamp) => {
        const expected = format
          .format(timestamp)
          .replace(/(.*) (..):(..)/, 'dt=$1/hour=$2/minute=$3');
        expect(foldersOf(partitioner, [{ value: '', timestamp }])).toEqual([expected]);
      }),
      { seed: 3, numRuns: 500 },
    );
  },
);

test('offsets go to folders of a thousand', () => {
  const records = [0, 999, 1000, 2 ** 40].map((offset) => ({ value: '', offset }));
  expect(foldersOf(byOffset(), records.slice(0, 3))).toEqual([
    'offset=0',
    'offset=0',
    'offset=1000',
  ]);
  expect(foldersOf(byOffset({ span: 10 }), records.slice(3))).toEqual(['offset=1099511627770']);
});

test('a field names a folder with every digit, or Hive has it as null', () => {
  const values = ['"a b"', '12345678901234567890', 'true', 'null', '""', '[]'];
  expect(
    foldersOf(byJsonField('u.id'), [...values.map((value) => `{"u":{"id":${value}}}`), '{}']),
  ).toEqual([
    ...['u_id=a b', 'u_id=12345678901234567890', 'u_id=true'],
    ...Array(2).fill('u_id=__HIVE_DEFAULT_PARTITION__'),
    'rejected: its u_id is an array, which cannot name a folder',
    'u_id=__HIVE_DEFAULT_PARTITION__',
  ]);
});

test('any value makes one folder, from which Hive gets it back', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary-ascii', minLength: 1 }), (value) => {
      const folder = hiveFolder('c', value);
      expect(folder).toMatch(/^c=[ -~]+$/);
      expect(folder.slice(2)).not.toMatch(/[/\\=:*?]/);
      expect(decodeURIComponent(folder.slice(2))).toBe(value);
    }),
    { seed: 4 },
  );
});

test('composed partitioners nest, and reject a record once', () => {
  const partitioner = compose(byTopic(), byJsonField('t'), byJsonDate('at'));
  expect(foldersOf(partitioner, ['{"t":"x","at":"2026-03-01"}', '?', '{"t":"x"}'])).toEqual([
    'topic=test/t=x/dt=2026-03-01',
    'rejected: its value is not JSON',
    'topic=test/t=x/dt=1970-01-01',
  ]);
});

test.each([{ timeZone: 'Mars/Olympus' }, { granularity: 'week' }, { unit: 'sec' }])(
  '%o is refused',
  (options) => {
    expect(() => byJsonDate('at', options as never)).toThrow(Object.values(options)[0]);
  },
);
