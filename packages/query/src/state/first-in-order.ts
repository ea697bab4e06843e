/** Keeps the first `limit` of any number of items, in memory for twice that many. */
export class FirstInOrder<Item> {
  private readonly items: Item[] = [];
  /** The last of the best so far. What does not beat it cannot be among them. */
  cutoff: Item | undefined;

  constructor(
    private readonly limit: number,
    private readonly compare: (a: Item, b: Item) => number,
  ) {}

  /** False if it is surely not among the first. */
  offer(item: Item): boolean {
    if (this.cutoff !== undefined && this.compare(item, this.cutoff) >= 0) return false;
    if (this.items.push(item) > 2 * this.limit) this.sorted();
    return true;
  }

  sorted(): readonly Item[] {
    this.items.sort(this.compare);
    if (this.items.length >= this.limit) {
      this.items.length = this.limit;
      this.cutoff = this.items.at(-1);
    }
    return this.items;
  }
}
