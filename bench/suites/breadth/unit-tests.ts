import assert from 'node:assert';
import { randomUUID } from 'node:crypto';
import type { Connection } from '../../fixtures/clusters.js';
import { eventFactory } from '../../fixtures/events.js';
import type { Contender } from '../../harness/suite.js';

const RECORDS_PER_TEST = 100;

export interface TestsInput extends Connection {
  tests: number;
  /** Starts each topic's name. */
  prefix: string;
}

/** Makes a topic, produces the values, consumes them in a group, and closes its clients. */
type Test = (topic: string, values: string[], connection: Connection) => Promise<string[]>;

/** There is no warm-up, as a test file gets none. */
export function unitTests(test: Test): Contender<TestsInput> {
  return async (input, measure) => {
    const eventAt = eventFactory();
    const values = Array.from({ length: RECORDS_PER_TEST }, (_, i) => eventAt(i));
    for (let i = 0; i < input.tests; i++) {
      const seen = await measure(() => test(`${input.prefix}-${randomUUID()}`, values, input));
      assert.deepEqual(seen, values);
    }
    return { records: input.tests * RECORDS_PER_TEST, output: values.at(-1) };
  };
}
