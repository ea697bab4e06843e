export interface AbortedTransaction {
  readonly producerId: bigint;
  readonly firstOffset: number;
}

/** Follows one fetch's batches in order, and says which belong to aborted transactions. */
export class AbortedTransactions {
  /** The latest first, as some brokers do not sort them. */
  private readonly ahead: AbortedTransaction[];
  private readonly open = new Set<bigint>();

  constructor(transactions: readonly AbortedTransaction[]) {
    this.ahead = transactions.toSorted((a, b) => b.firstOffset - a.firstOffset);
  }

  covers(producerId: bigint, lastOffset: number): boolean {
    for (let next; (next = this.ahead.at(-1)) && next.firstOffset <= lastOffset; this.ahead.pop()) {
      this.open.add(next.producerId);
    }
    return this.open.has(producerId);
  }

  /** The producer's abort marker has come. */
  close(producerId: bigint): void {
    this.open.delete(producerId);
  }
}
