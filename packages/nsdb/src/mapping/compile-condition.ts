import type { Condition, Literal, Operator } from '../kcql/statement.js';
import { BadRecord } from './bad-record.js';
import { Cell } from './cell.js';
import type { JsonRecord } from './json-record.js';

/** As in SQL, a comparison with a null or missing field is neither true nor false. */
export type Test = () => boolean | undefined;

// A number and a bigint are equal when neither is less.
const OPERATORS: Record<Operator, (left: Literal, right: Literal) => boolean> = {
  '=': (left, right) => left <= right && left >= right,
  '!=': (left, right) => left < right || left > right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

export function compileCondition(condition: Condition, record: JsonRecord): Test {
  switch (condition.kind) {
    case 'and':
    case 'or': {
      const tests = condition.operands.map((operand) => compileCondition(operand, record));
      return firstDecisive(tests, condition.kind === 'or');
    }
    case 'not': {
      const test = compileCondition(condition.operand, record);
      return () => {
        const result = test();
        return result === undefined ? undefined : !result;
      };
    }
    default:
      return compileFieldTest(condition, record);
  }
}

function firstDecisive(tests: readonly Test[], decisive: boolean): Test {
  return () => {
    let result: boolean | undefined = !decisive;
    for (const test of tests) {
      const answer = test();
      if (answer === decisive) return decisive;
      if (answer === undefined) result = undefined;
    }
    return result;
  };
}

function compileFieldTest(
  condition: Extract<Condition, { path: unknown }>,
  record: JsonRecord,
): Test {
  const source = record.source(condition.path);
  const cell = new Cell(condition.path.join('.'));
  if (condition.kind === 'null') {
    return () => {
      record.load(source, cell);
      return cell.type === undefined;
    };
  }
  const { literal } = condition;
  const holds = OPERATORS[condition.operator];
  const kind = typeof literal === 'bigint' ? 'number' : typeof literal;
  return () => {
    record.load(source, cell);
    if (cell.type === undefined) return undefined;
    if ((cell.isNumber ? 'number' : cell.type) !== kind) {
      throw new BadRecord(
        'BAD_FIELD',
        `WHERE compares ${cell.name} with a ${kind}; it is not one.`,
      );
    }
    // The reader's own values are cheaper: it parses numbers in place and keeps recent strings.
    if (record.schema || cell.type === 'long') return holds(cell.value, literal);
    return holds(record.reader.value(source.field) as Literal, literal);
  };
}
