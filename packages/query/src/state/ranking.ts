import type { Group, GroupOrder } from './rows.js';

/** Kept beyond the limit, so that a leader that falls back seldom means ranking all again. */
const RUNNERS_UP = 100;
const GROUPS_PER_STEP = 256;
/** Groups change between steps too. After this many rounds, the rest is ranked at one go. */
const MAX_ROUNDS = 3;

/**
 * The first groups in a query's order, at a cost that follows how many have changed.
 * Every group is among the changed, or among the leaders, or comes after the floor.
 */
export class Ranking {
  private readonly changed: Group[] = [];
  private leaders = new Set<Group>();
  private floor: Group | undefined;

  constructor(
    private readonly groups: readonly Group[],
    private readonly order: GroupOrder,
    private readonly limit: number,
  ) {}

  noteChange(group: Group): void {
    if (group.isChanged) return;
    group.isChanged = true;
    this.changed.push(group);
  }

  /** Does the work of `first` ahead of it, and yields after each small part. */
  *prepare(): Generator<void> {
    const maxSteps = (MAX_ROUNDS * this.groups.length) / GROUPS_PER_STEP;
    for (let steps = 0; steps < maxSteps && this.step(); steps++) yield;
  }

  first(): Group[] {
    while (this.step());
    return this.sortLeaders(Infinity).slice(0, this.limit);
  }

  /** False once all groups are ranked. */
  private step(): boolean {
    const kept = this.limit + RUNNERS_UP;
    for (const group of this.changed.splice(-GROUPS_PER_STEP)) {
      group.isChanged = false;
      if (this.leads(group)) this.leaders.add(group);
      else this.leaders.delete(group);
    }
    if (this.leaders.size > 2 * kept) this.sortLeaders(kept);
    if (this.changed.length === 0 && this.floor && this.leaders.size < this.limit) {
      this.floor = undefined;
      for (const group of this.groups) this.noteChange(group);
    }
    return this.changed.length > 0;
  }

  private leads(group: Group): boolean {
    return !this.floor || this.order.compare(group, this.floor) <= 0;
  }

  /** Raises the floor if there are more than `kept`. They stay in order, which speeds the next. */
  private sortLeaders(kept: number): Group[] {
    const sorted = [...this.leaders].filter((group) => this.leads(group)).sort(this.order.compare);
    const last = sorted[kept - 1];
    if (last) {
      this.floor = this.order.freeze(last);
      sorted.length = kept;
    }
    this.leaders = new Set(sorted);
    return sorted;
  }
}
