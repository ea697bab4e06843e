import type { EventTopic } from '../../fixtures/event-topic.js';

export interface HistoryInput extends EventTopic {
  /** `filter` counts purchases of 100 or more. `group` counts and sums quantities by country.
   * `nested` counts and sums the ids of mobile users by their country. */
  question: 'filter' | 'group' | 'nested';
  /** The worker's entry, compiled as the published one is. */
  workerFile: string;
}

/** Each key's count and sum, as one line that all contenders can print alike. */
export function digest(rows: Iterable<readonly [key: string, count: number, sum: number]>): string {
  return Array.from(rows, (row) => row.join(':'))
    .sort()
    .join(' ');
}

export interface LiveInput {
  brokers: string[];
  topic: string;
  records: number;
  /** Writes the records to the topic, in a process whose time is not counted. */
  writer: string[];
}

export interface DeliveryInput {
  brokers: string[];
  topic: string;
  serverUrl: string;
  sockets: number;
  records: number;
}

export interface TopTenInput {
  small: EventTopic;
  large: EventTopic;
  workerFile: string;
}
