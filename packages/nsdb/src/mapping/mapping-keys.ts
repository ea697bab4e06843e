import { MillraceError } from '@millrace/core';
import { emptyStatement, type Statement } from '../kcql/statement.js';

/** The connector's `nsdb.mapping.*` settings. Each is a list: `'topic.name, topic.name'`. */
export interface MappingKeys {
  /** The metric of each topic. */
  metrics: string;
  /** The field that is the value. */
  values?: string;
  /** The field that is the time. For a topic with none, it is when the segment was cut. */
  timestamps?: string;
  /** The fields that are tags. All others become dimensions. */
  tags?: string;
}

/** Each topic's statement is a `SELECT *`. Of its metrics, values and timestamps, the first wins. */
export function statementsFromKeys(keys: MappingKeys, hasDefaultValue: boolean): Statement[] {
  const statements = new Map<string, Statement>();
  for (const entry of entriesOf(keys, 'metrics')) {
    const dot = entry.lastIndexOf('.');
    const topic = entry.slice(0, dot);
    if (statements.has(topic)) continue;
    const statement = emptyStatement(entry.slice(dot + 1), topic);
    statements.set(topic, { ...statement, star: true, timestamp: 'now' });
  }

  // Topics and nested fields both have dots, so an entry belongs to the longest topic that fits.
  const longestFirst = [...statements.values()].sort((a, b) => b.topic.length - a.topic.length);
  const fieldsOf = (key: keyof MappingKeys): [Statement, string[]][] =>
    entriesOf(keys, key).map((entry) => {
      const statement = longestFirst.find(({ topic }) => entry.startsWith(`${topic}.`));
      if (statement) return [statement, entry.slice(statement.topic.length + 1).split('.')];
      throw new MillraceError(
        'MAPPING_WITHOUT_METRIC',
        `nsdb.mapping.${key} has ${entry}, but nsdb.mapping.metrics has no metric for its topic.`,
      );
    });

  for (const [statement, path] of fieldsOf('values').reverse()) {
    statement.columns = [{ path, name: 'value' }];
  }
  for (const [statement, path] of fieldsOf('timestamps').reverse()) statement.timestamp = path;
  for (const [statement, path] of fieldsOf('tags')) statement.tags.push(path.join('.'));
  const valueless = longestFirst.find(({ columns }) => columns.length === 0);
  if (!valueless || hasDefaultValue) return [...statements.values()];
  throw new MillraceError(
    'MAPPING_WITHOUT_VALUE',
    `The topic ${valueless.topic} has no value. List one in nsdb.mapping.values, or set a default value.`,
  );
}

function entriesOf(keys: MappingKeys, key: keyof MappingKeys): string[] {
  const entries = (keys[key] ?? '')
    .split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
  const wrong = entries.find((entry) => !/^[^\s.:;]+(\.[^\s.:;]+)+$/.test(entry));
  if (wrong === undefined && (entries.length > 0 || key !== 'metrics')) return entries;
  throw new MillraceError(
    'INVALID_MAPPING',
    `nsdb.mapping.${key} must list topic.name with commas between, but has "${wrong ?? ''}".`,
  );
}
