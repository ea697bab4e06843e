import { exactNumber } from '../mapping/numbers.js';
import { parsePath } from './parse-path.js';
import type { Scanner } from './scanner.js';
import type { Condition, Literal, Operator } from './statement.js';

const OPERATOR = /<>|[!<>]=|[=<>]/y;
const NUMBER = /[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?![\w.])/iy;
const MAX_NESTING = 32;

//   condition := term (OR term)*         term := factor (AND factor)*
//   factor    := NOT factor | '(' condition ')' | path operator literal
//              | path IS [NOT] NULL | path [NOT] IN '(' literal, ... ')'
export function parseCondition(scanner: Scanner, depth = 0): Condition {
  return joined(scanner, 'or', () => joined(scanner, 'and', () => parseFactor(scanner, depth)));
}

function joined(scanner: Scanner, kind: 'and' | 'or', operand: () => Condition): Condition {
  const first = operand();
  const operands = [first];
  while (scanner.accept(kind.toUpperCase())) operands.push(operand());
  return operands.length > 1 ? { kind, operands } : first;
}

function parseFactor(scanner: Scanner, depth: number): Condition {
  if (depth > MAX_NESTING) scanner.fail(`A condition may nest ${MAX_NESTING} levels deep at most.`);
  if (scanner.accept('NOT')) return { kind: 'not', operand: parseFactor(scanner, depth + 1) };
  if (!scanner.accept('(')) return parseTest(scanner);
  const condition = parseCondition(scanner, depth + 1);
  scanner.expect(')');
  return condition;
}

function parseTest(scanner: Scanner): Condition {
  const path = parsePath(scanner);
  const compare = (operator: Operator): Condition => {
    return { kind: 'compare', path, operator, literal: parseLiteral(scanner) };
  };
  const operator = scanner.take(OPERATOR);
  if (operator) return compare(operator === '<>' ? '!=' : (operator as Operator));

  const asksForNull = scanner.accept('IS');
  const negated = scanner.accept('NOT');
  let test: Condition = { kind: 'null', path };
  if (asksForNull) {
    scanner.expect('NULL');
  } else {
    if (!scanner.accept('IN')) scanner.expected('=, !=, <, <=, >, >=, IN or IS NULL');
    scanner.expect('(');
    test = { kind: 'or', operands: scanner.list(() => compare('=')) };
    scanner.expect(')');
  }
  return negated ? { kind: 'not', operand: test } : test;
}

function parseLiteral(scanner: Scanner): Literal {
  if (scanner.accept('TRUE')) return true;
  if (scanner.accept('FALSE')) return false;
  const number = scanner.take(NUMBER);
  if (number) return exactNumber(number);
  return scanner.string() ?? scanner.expected("a number, 'text in single quotes', TRUE or FALSE");
}
