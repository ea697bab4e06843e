import { TopicUri } from './topic-uri.js';
import { UriError } from './uri-error.js';

/** Entries by URI prefix. A prefix with no protocol stands for every protocol. */
export class ClusterTable<Entry> {
  // Truly private, so that logging a provider shows no password.
  readonly #entries = new Map<string, Entry>();

  /** `source` says where the prefix was written, for errors. */
  add(prefix: string, entry: Entry, source: string): void {
    const fault =
      prefixFault(prefix) ??
      (this.#entries.has(prefix) ? `${prefix} is listed twice. Keep one.` : undefined);
    if (fault) throw new UriError('INVALID_URI', `In ${source}: ${fault}`);
    this.#entries.set(prefix, entry);
  }

  find(uri: TopicUri): Entry | undefined {
    return this.#entries.get(uri.prefix) ?? this.#entries.get(uri.rn.prefix);
  }

  get prefixes(): string[] {
    return [...this.#entries.keys()];
  }
}

function prefixFault(prefix: string): string | undefined {
  try {
    const { topic } = TopicUri.parse(prefix);
    if (topic === null) return undefined;
    return `${prefix} names a topic, but discovery finds clusters. Leave out "${topic}".`;
  } catch (error) {
    return (error as UriError).message;
  }
}
