import { MillraceError } from '@millrace/core';
import { parseCondition } from './parse-condition.js';
import { parseName, parsePath } from './parse-path.js';
import { Scanner } from './scanner.js';
import { emptyStatement, FIELD_TYPES, TIMESTAMP_UNITS, type Statement } from './statement.js';

const MAX_KCQL_LENGTH = 2 ** 20;
const CLOCK = /(?:now|sys_time|current_time)(?:\s*\(\s*\))?(?![\p{L}\p{M}\p{N}_$@.]|-[^-])/iuy;

/** What may follow `FROM topic`, each once and in any order. */
const CLAUSES: Record<string, (scanner: Scanner, statement: Statement) => void> = {
  IGNORE(scanner, statement) {
    statement.ignored = scanner.list(() => parsePath(scanner));
  },
  WHERE(scanner, statement) {
    statement.where = parseCondition(scanner);
  },
  WITHTIMESTAMP(scanner, statement) {
    statement.timestamp = scanner.take(CLOCK) ? 'now' : parsePath(scanner);
  },
  TIMESTAMPUNIT(scanner, statement) {
    scanner.accept('=');
    statement.timestampUnit = parseChoice(scanner, TIMESTAMP_UNITS);
  },
  WITHTAG(scanner, statement) {
    parseNames(scanner, (name) => {
      if (!scanner.accept('=')) statement.tags.push(name);
      else statement.constantTags.set(name, scanner.string() ?? dottedName(scanner, 'a value'));
    });
  },
  WITHTYPE(scanner, statement) {
    parseNames(scanner, (name) => {
      scanner.expect('=');
      statement.types.set(name, parseChoice(scanner, FIELD_TYPES));
    });
  },
};

//   kcql      := statement (';' statement)*
//   statement := (INSERT | UPSERT) INTO metric SELECT column, ... FROM topic clause*
//   column    := '*' | path [AS name]
export function parseKcql(text: string): Statement[] {
  if (text.length > MAX_KCQL_LENGTH) {
    throw new MillraceError('KCQL_SYNTAX', `KCQL may have ${MAX_KCQL_LENGTH} characters at most.`);
  }
  const scanner = new Scanner(text);
  const statements: Statement[] = [];
  while (!scanner.ended || statements.length === 0) {
    if (!scanner.accept(';')) statements.push(parseStatement(scanner));
  }
  return statements;
}

function parseStatement(scanner: Scanner): Statement {
  if (!scanner.accept('UPSERT')) scanner.expect('INSERT');
  scanner.expect('INTO');
  const statement = emptyStatement(dottedName(scanner, 'a metric'), '');
  scanner.expect('SELECT');
  scanner.list(() => parseColumn(scanner, statement));
  if (!scanner.accept('FROM')) scanner.expected('a comma, AS or FROM');
  statement.topic = dottedName(scanner, 'a topic');
  parseClauses(scanner, statement);
  return statement;
}

function parseColumn(scanner: Scanner, statement: Statement): void {
  if (scanner.accept('*')) {
    statement.star = true;
    return;
  }
  const path = parsePath(scanner);
  const name = scanner.accept('AS') ? dottedName(scanner, 'an alias') : path.join('.');
  statement.columns.push({ path, name });
}

function parseClauses(scanner: Scanner, statement: Statement): void {
  const positions = new Map<string, number>();
  while (!scanner.ended && !scanner.accept(';')) {
    const keyword = scanner.peekWord() ?? '';
    const parse = CLAUSES[keyword] ?? scanner.expected(`${Object.keys(CLAUSES).join(', ')} or ;`);
    if (positions.has(keyword)) scanner.fail(`A statement takes ${keyword} only once.`);
    positions.set(keyword, scanner.position);
    scanner.expect(keyword);
    parse(scanner, statement);
  }
  if (statement.timestampUnit && typeof statement.timestamp === 'string') {
    scanner.fail('TIMESTAMPUNIT needs WITHTIMESTAMP and a field.', positions.get('TIMESTAMPUNIT'));
  }
}

function parseNames(scanner: Scanner, afterName: (name: string) => void): void {
  scanner.expect('(');
  scanner.list(() => afterName(dottedName(scanner, 'a name')));
  scanner.expect(')');
}

function dottedName(scanner: Scanner, what: string): string {
  return parseName(scanner, what, { dots: true });
}

function parseChoice<Choice extends string>(scanner: Scanner, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => scanner.accept(candidate.toUpperCase()));
  return choice ?? scanner.expected(`one of ${choices.join(', ').toUpperCase()}`);
}
