import { MillraceError } from '@millrace/core';
import { lineAndColumn } from '../text-position.js';

const WORD_CHARACTER = String.raw`(?:[\p{L}\p{M}\p{N}_$@]|-(?!-))`;
const WORD = new RegExp(`${WORD_CHARACTER}+`, 'uy');
const DOTTED_WORD = new RegExp(String.raw`(?:${WORD_CHARACTER}|\.)+`, 'uy');
const BLANK = /(?:\s+|--[^\r\n]*|\/\*[^]*?\*\/)*/y;
const QUOTED_NAME = /`(?:[^`]|``)*`|"(?:[^"]|"")*"/y;
const QUOTED_TEXT = /'(?:[^']|'')*'/y;
/** How much of a long line an error shows on each side of the caret. */
const EXCERPT_LENGTH = 70;

/** Hands out the pieces of a KCQL text on demand, as what a piece is depends on where it stands. */
export class Scanner {
  /** Always at the start of a piece, or at the end. */
  position = 0;
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
    this.advance(0);
  }

  get ended(): boolean {
    return this.position >= this.text.length;
  }

  /** The next word in capitals, without taking it. */
  peekWord(): string | undefined {
    return this.peek(WORD)?.toUpperCase();
  }

  take(pattern: RegExp): string | undefined {
    const piece = this.peek(pattern);
    if (piece !== undefined) this.advance(piece.length);
    return piece;
  }

  /** Takes a keyword, in any case, or a symbol, if it comes next. */
  accept(piece: string): boolean {
    const found = /^\w/.test(piece)
      ? this.peekWord() === piece
      : this.text.startsWith(piece, this.position);
    if (found) this.advance(piece.length);
    return found;
  }

  expect(piece: string): void {
    if (!this.accept(piece)) this.expected(piece);
  }

  /** A bare word, or any text in backticks or double quotes. */
  name(what: string, { dots = false } = {}): string {
    const start = this.position;
    const name = this.quoted(QUOTED_NAME) ?? this.take(dots ? DOTTED_WORD : WORD);
    if (name === '') this.fail('A name cannot be empty.', start);
    return name ?? this.expected(what);
  }

  /** Text in single quotes, if it comes next. */
  string(): string | undefined {
    return this.quoted(QUOTED_TEXT);
  }

  /** One or more items with commas between them. */
  list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.accept(',')) items.push(item());
    return items;
  }

  expected(what: string): never {
    const found = this.peek(WORD) ?? this.peek(/./suy);
    if (found && '`"\''.includes(found) && !this.peek(QUOTED_NAME) && !this.peek(QUOTED_TEXT)) {
      this.fail('This quote is never closed.');
    }
    this.fail(`Expected ${what}, but ${found ? `found ${found}` : 'the text ends'}.`);
  }

  fail(problem: string, position = this.position): never {
    const { line, column } = lineAndColumn(this.text, position);
    const before = this.text.slice(position - Math.min(column - 1, EXCERPT_LENGTH), position);
    const [after = ''] = this.text.slice(position, position + EXCERPT_LENGTH).split(/[\r\n]/);
    const caret = `${before.replace(/[^\t]/g, ' ')}^`;
    throw new MillraceError(
      'KCQL_SYNTAX',
      `KCQL line ${line}, column ${column}: ${problem}\n${before}${after}\n${caret}`,
    );
  }

  private quoted(pattern: RegExp): string | undefined {
    const piece = this.take(pattern);
    const quote = piece?.[0] ?? '';
    return piece?.slice(1, -1).replaceAll(quote + quote, quote);
  }

  private peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    return pattern.exec(this.text)?.[0];
  }

  private advance(length: number): void {
    this.position += length;
    this.position += this.peek(BLANK)?.length ?? 0;
  }
}
