import { checkTopicName, parseBrokers } from '@millrace/uri';
import { readFile, stat } from 'node:fs/promises';
import { MillraceError } from '../errors.js';
import type { Brokers } from './brokers.js';
import type { TopicMetadata } from './protocol.js';
import { RecordCounts } from './record-counts.js';

const MAX_SERVERSET_BYTES = 64 * 1024;

export interface MemqTopic extends TopicMetadata {
  notificationTopic: string;
}

/** What the brokers have said of each topic, and so where the notifications are. */
export class Topics {
  readonly counts = new RecordCounts();
  private readonly known = new Map<string, Promise<MemqTopic>>();
  /** By notification topic. */
  private readonly names = new Map<string, string>();
  private serverset: string | undefined;

  constructor(
    private readonly brokers: Brokers,
    private readonly usesServerset: boolean,
  ) {}

  get(name: string): Promise<MemqTopic> {
    let topic = this.known.get(name);
    if (!topic) {
      this.known.set(name, (topic = this.ask(name)));
      topic.catch(() => this.forget(name));
    }
    return topic;
  }

  forget(name: string): void {
    this.known.delete(name);
  }

  /** Only for a topic that `get` has resolved. */
  nameFor(notificationTopic: string): string {
    return this.names.get(notificationTopic) ?? notificationTopic;
  }

  /** The same commits or partitions, each passed through `convert` with its notification topic. */
  map<From extends { topic: string }, To>(
    items: readonly From[],
    convert: (item: From, notificationTopic: string) => To,
  ): Promise<To[]> {
    return Promise.all(
      items.map(async (item) => convert(item, (await this.get(item.topic)).notificationTopic)),
    );
  }

  /** The path comes from a broker, so errors repeat nothing that the file holds. */
  async notificationBrokers(): Promise<string[]> {
    const path = this.serverset ?? (await this.anyServerset());
    try {
      const file = await stat(path);
      const text =
        file.isFile() && file.size <= MAX_SERVERSET_BYTES ? await readFile(path, 'utf8') : '';
      return parseBrokers(text.replace(/#.*/g, ''), path);
    } catch {
      throw noCluster(
        `MemQ names the serverset file ${JSON.stringify(path)}, which this machine lacks or which is no list of host:port`,
      );
    }
  }

  private async anyServerset(): Promise<string> {
    const [topic] = await this.brokers.metadata();
    return topic?.properties.get('notificationServerset') ?? '';
  }

  private async ask(name: string): Promise<MemqTopic> {
    checkTopicName(name);
    const topic = (await this.brokers.metadata(name)).find((listed) => listed.name === name);
    if (!topic)
      throw new MillraceError(
        'TOPIC_NOT_FOUND',
        `MemQ has no topic ${name}. Check its name, or create it.`,
      );
    const notificationTopic = topic.properties.get('notificationTopic');
    if (!notificationTopic) {
      throw new MillraceError(
        'NO_NOTIFICATIONS',
        `The MemQ topic ${name} has no notificationTopic. Turn on its notifications.`,
      );
    }
    const sharer = this.names.get(notificationTopic) ?? name;
    if (sharer !== name) {
      throw new MillraceError(
        'NO_NOTIFICATIONS',
        `${name} and ${sharer} share one notificationTopic. Give each its own.`,
      );
    }
    this.names.set(notificationTopic, name);
    const serverset = topic.properties.get('notificationServerset') ?? '';
    if (this.usesServerset && serverset !== (this.serverset ??= serverset)) {
      throw noCluster(
        `${name} has another notificationServerset than the topics read so far, and needs a client of its own if that is another cluster`,
      );
    }
    return { ...topic, notificationTopic };
  }
}

function noCluster(reason: string): MillraceError {
  return new MillraceError(
    'NO_NOTIFICATIONS',
    `${reason}. To name the Kafka cluster yourself, give MemqTransport notifications.brokers.`,
  );
}
