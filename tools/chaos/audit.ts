import type { Evidence } from './evidence.js';
import type { Placed } from './journal.js';
import type { Event } from './workload/plan.js';

export interface Verdict {
  /** How many had to be there. */
  records: number;
  lost: number;
  doubled: number;
  /** Out of order, or at another offset than was acknowledged. */
  misplaced: number;
  /** There, although aborted or never written. */
  stray: number;
}

export type Audit = Record<
  'producer' | 'transactions' | 'consumer' | 'archive' | 'copier',
  Verdict
>;

export function audit(evidence: Evidence): Audit {
  const { topic, copies, archived } = evidence;
  return {
    producer: auditProducer(evidence),
    transactions: auditTransactions(evidence),
    consumer: auditConsumer(evidence),
    archive: { ...compare(valuesOf(topic), archived), misplaced: 0 },
    copier: { ...compare(valuesOf(topic), valuesOf(copies)), misplaced: countDisorder(copies) },
  };
}

export function isClean(verdicts: Audit): boolean {
  return Object.values(verdicts).every(
    ({ records, lost, doubled, misplaced, stray }) =>
      records > 0 && lost + doubled + misplaced + stray === 0,
  );
}

/** A writer that was killed may have stored records whose acknowledgement it never saw. */
function auditProducer({ acknowledged, topic }: Evidence): Verdict {
  const stored = ofKind('plain', topic);
  const offsets = new Map(stored.map(({ value, offset }) => [value, offset]));
  const moved = acknowledged.filter(
    ({ value, offset }) => (offsets.get(value) ?? offset) !== offset,
  );
  const misplaced = moved.length + countDisorder(stored);
  return { ...compare(valuesOf(acknowledged), valuesOf(stored)), misplaced, stray: 0 };
}

/** A transaction of unknown outcome has to be there whole, or not at all. */
function auditTransactions({ transactions, topic }: Evidence): Verdict {
  const stored = ofKind('transactional', topic);
  const visible = new Set(valuesOf(stored));
  const due = transactions.flatMap(({ values, outcome }) => {
    const hasLanded = outcome === 'unknown' && values.some((value) => visible.has(value));
    return outcome === 'committed' || hasLanded ? values : [];
  });
  return { ...compare(due, valuesOf(stored)), misplaced: countDisorder(stored) };
}

/** A new assignment may go back to the last commit. Within one, each record follows the last. */
function auditConsumer({ spells, topic }: Evidence): Verdict {
  const successors = new Map<string, string>();
  const latest = new Map<number, string>();
  for (const { partition, value } of topic) {
    successors.set(latest.get(partition) ?? '', value);
    latest.set(partition, value);
  }
  let [doubled, misplaced] = [0, 0];
  for (const values of spells.map(valuesOf)) {
    doubled += values.length - new Set(values).size;
    misplaced += values
      .slice(1)
      .filter((each, i) => successors.get(values[i] ?? '') !== each).length;
  }
  return { ...compare(valuesOf(topic), valuesOf(spells.flat())), doubled, misplaced };
}

function compare(due: readonly string[], found: readonly string[]): Omit<Verdict, 'misplaced'> {
  const [dueSet, foundSet] = [new Set(due), new Set(found)];
  return {
    records: dueSet.size,
    lost: [...dueSet].filter((value) => !foundSet.has(value)).length,
    doubled: found.length - foundSet.size,
    stray: [...foundSet].filter((value) => !dueSet.has(value)).length,
  };
}

/** Counts the records that come after a later one of the same sender and partition. */
function countDisorder(records: readonly Placed[]): number {
  const latest = new Map<string, number>();
  return records.filter(({ partition, value }) => {
    const { kind, writer, round } = JSON.parse(value) as Event;
    const sender = `${kind} ${writer} ${partition}`;
    const before = latest.get(sender) ?? -1;
    latest.set(sender, round);
    return round < before;
  }).length;
}

function ofKind(kind: Event['kind'], records: readonly Placed[]): Placed[] {
  return records.filter(({ value }) => (JSON.parse(value) as Event).kind === kind);
}

function valuesOf(records: readonly Placed[]): string[] {
  return records.map(({ value }) => value);
}
