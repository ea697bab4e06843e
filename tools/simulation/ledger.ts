import type { MemoryStore } from '@millrace/cos';

export interface Verdict {
  records: number;
  lost: number[];
  doubled: number[];
  /** Anything else that went wrong. */
  problems: string[];
}

/** How often each record may be stored. A compacted one may or may not have been read in time. */
type Fate = 'committed' | 'compacted' | 'aborted';

/** Knows every record that was produced, and checks the store against that. */
export class Ledger {
  private readonly fates: Fate[] = [];

  /** A new record's value. One in twenty is broken JSON, which the sink must reject. */
  newValue(fate: Fate, day: number, padding: number): string {
    const id = this.fates.push(fate) - 1;
    const value = JSON.stringify({
      at: `2027-01-0${day}`,
      id: `#${id}#`,
      pad: 'x'.repeat(padding),
    });
    return id % 20 === 7 ? value.slice(0, -1) : value;
  }

  markCompacted(before: readonly (string | null)[], after: readonly (string | null)[]): void {
    const kept = new Set(after);
    for (const value of before) {
      if (!kept.has(value)) for (const id of idsIn(value ?? '')) this.fates[id] = 'compacted';
    }
  }

  check(store: MemoryStore): Verdict {
    const counts = this.fates.map(() => 0);
    for (const key of store.keys().filter((key) => !key.startsWith('_index/'))) {
      for (const id of idsIn(store.text(key) ?? '')) counts[id] = (counts[id] ?? 0) + 1;
    }
    const where = (test: (count: number, fate: Fate) => boolean): number[] =>
      this.fates.flatMap((fate, id) => (test(counts[id] ?? 0, fate) ? [id] : []));
    const aborted = where((count, fate) => fate === 'aborted' && count > 0);
    return {
      records: this.fates.length,
      lost: where((count, fate) => fate === 'committed' && count === 0),
      doubled: where((count) => count > 1),
      problems: aborted.map((id) => `aborted record ${id} was stored`),
    };
  }
}

function idsIn(text: string): number[] {
  return Array.from(text.matchAll(/#(\d+)#/g), (match) => Number(match[1]));
}
