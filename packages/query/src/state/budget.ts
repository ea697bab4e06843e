import { MillraceError } from '@millrace/core';

/** The estimated memory of all queries on one thread. */
export interface Budget {
  readonly maxBytes: number;
  usedBytes: number;
}

/** One query's share of it. */
export class Account {
  private bytes = 0;

  constructor(private readonly budget: Budget) {}

  spend(bytes: number): void {
    const { budget } = this;
    if (bytes > 0 && budget.usedBytes + bytes > budget.maxBytes) {
      throw new MillraceError(
        'STATE_TOO_LARGE',
        `The open queries need more than the ${budget.maxBytes} bytes that maxStateBytes allows. ` +
          'Ask for fewer groups, records, distinct counts or percentiles, or raise it.',
      );
    }
    this.bytes += bytes;
    budget.usedBytes += bytes;
  }

  release(): void {
    this.spend(-this.bytes);
  }
}
