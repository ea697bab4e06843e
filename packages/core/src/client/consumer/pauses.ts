/** One partition or, without a number, all of a topic's. */
export interface PartitionSelector {
  readonly topic: string;
  readonly partition?: number;
}

/** What the user has paused. It outlasts rebalances, and the narrowest rule wins. */
export class Pauses {
  private all = false;
  private readonly topics = new Map<string, { all?: boolean; partitions: Map<number, boolean> }>();

  has(topic: string, partition: number): boolean {
    const rules = this.topics.get(topic);
    return rules?.partitions.get(partition) ?? rules?.all ?? this.all;
  }

  setAll(paused: boolean): void {
    this.all = paused;
    this.topics.clear();
  }

  set({ topic, partition }: PartitionSelector, paused: boolean): void {
    const rules = this.topics.get(topic) ?? { partitions: new Map<number, boolean>() };
    if (partition === undefined) this.topics.set(topic, { all: paused, partitions: new Map() });
    else this.topics.set(topic, rules).get(topic)?.partitions.set(partition, paused);
  }
}
