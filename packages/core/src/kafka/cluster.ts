import { abortable } from '../clock.js';
import { hasCode, isRetriable, MillraceError } from '../errors.js';
import type { TopicPartition } from '../records/message.js';
import { sharedController } from '../signals.js';
import type { RetryListener } from '../transport/transport.js';
import { closedError } from './network/connection-errors.js';
import { Dialer } from './network/dialer.js';
import { firstAnswer } from './network/first-answer.js';
import { Lane } from './network/lane.js';
import { formatAddress } from './network/socket.js';
import type { KafkaTransportOptions } from './options.js';
import { FindCoordinator, Metadata, type Api, type ReplyOf } from './protocol/apis.js';
import { accepted, BrokerError } from './protocol/broker-errors.js';
import { nameOf } from './protocol/topic-lists.js';
import { pauseBeforeRetry } from './retry.js';

/** News of a topic takes a moment to reach every broker, so its absence is checked this often. */
export const ABSENCE_CHECKS = 4;

export interface Leader {
  readonly address: string;
  /** -1 if the cluster has none. */
  readonly epoch: number;
  readonly topicId: string;
}

export interface TopicLayout {
  readonly topicId: string;
  /** By partition, with nothing for one that has no leader now. */
  readonly leaders: readonly (Leader | undefined)[];
}

export type Layouts = ReadonlyMap<string, TopicLayout | MillraceError>;

export interface Coordinated {
  readonly key: string;
  readonly isTransaction: boolean;
}

export interface RetryOptions {
  timeoutMs?: number;
  signal?: AbortSignal;
  onRetry?: RetryListener;
}

/** What is known of the cluster: its brokers, each partition's leader, and the coordinators. */
export class Cluster {
  readonly dialer: Dialer;
  /** For requests that a broker answers at once. */
  readonly lane: Lane;
  /** As the brokers last gave it. */
  id: string | undefined;
  private readonly lifetime = sharedController();
  private readonly layouts = new Map<string, TopicLayout>();
  private readonly coordinators = new Map<string, string>();
  private addresses = new Map<number, string>();
  /** The broker that is asked first. */
  private informant: string | undefined;

  constructor(options: KafkaTransportOptions) {
    this.dialer = new Dialer(options);
    this.lane = new Lane(this.dialer, { isRepeatable: true });
  }

  addressOf(nodeId: number): string | undefined {
    return this.addresses.get(nodeId);
  }

  async listTopics(): Promise<string[]> {
    const { topics } = await this.askAny(Metadata, {});
    return topics.filter((topic) => !topic.isInternal).map(({ topic }) => topic);
  }

  /** Asks only for the topics that it does not know. */
  async knownLayouts(topics: Iterable<string>): Promise<Layouts> {
    const names = [...new Set(topics)];
    const layouts = new Map(
      await this.freshLayouts(names.filter((name) => !this.layouts.has(name))),
    );
    for (const name of names) {
      const layout = this.layouts.get(name);
      if (layout) layouts.set(name, layout);
    }
    return layouts;
  }

  /** A topic that cannot be described has an error in its place, and spoils no other. */
  async freshLayouts(topics: Iterable<string>): Promise<Layouts> {
    const names = [...new Set(topics)];
    const layouts = new Map<string, TopicLayout | MillraceError>();
    if (names.length === 0) return layouts;
    const reply = await this.askAny(Metadata, { topics: names.map((topic) => ({ topic })) });
    if (reply.brokers.length === 0) throw new BrokerError('BROKER_NOT_AVAILABLE', 'list brokers');
    this.id = reply.clusterId;
    this.addresses = new Map(reply.brokers.map((broker) => [broker.nodeId, formatAddress(broker)]));
    for (const topic of reply.topics) {
      const layout = this.toLayout(topic);
      layouts.set(topic.topic, layout);
      if (layout instanceof Error) this.layouts.delete(topic.topic);
      else this.layouts.set(topic.topic, layout);
    }
    return layouts;
  }

  /**
   * The layouts for an attempt, counted from 1. A broker that is cut off from the controller
   * repeats stale news, so later attempts ask others.
   */
  layoutsForAttempt(topics: Iterable<string>, attempt: number): Promise<Layouts> {
    if (attempt > 2) {
      const addresses = [...this.addresses.values()];
      this.informant = addresses[addresses.indexOf(this.informant ?? '') + 1] ?? addresses[0];
    }
    return attempt > 1 ? this.freshLayouts(topics) : this.knownLayouts(topics);
  }

  async coordinator({ key, isTransaction }: Coordinated): Promise<string> {
    const name = coordinatorName({ key, isTransaction });
    let address = this.coordinators.get(name);
    if (address === undefined) {
      const reply = await this.askAny(FindCoordinator, { key, isTransaction });
      address = formatAddress(accepted(reply, `find the coordinator of ${name}`));
      this.coordinators.set(name, address);
    }
    return address;
  }

  /** After an outage, the next call looks for the coordinator again. */
  async atCoordinator<Result>(
    of: Coordinated,
    work: (address: string) => Promise<Result>,
  ): Promise<Result> {
    const address = await this.coordinator(of);
    try {
      return await work(address);
    } catch (error) {
      if (isRetriable(error)) this.coordinators.delete(coordinatorName(of));
      throw error;
    }
  }

  /** Rides out an outage for a bounded time, unless the cluster has never answered. */
  async retry<Result>(
    work: (attempt: number) => Promise<Result>,
    options: RetryOptions = {},
  ): Promise<Result> {
    const { timeoutMs = this.dialer.settings.requestTimeoutMs, signal = this.lifetime.signal } =
      options;
    const deadline = performance.now() + timeoutMs;
    for (let attempt = 1; ; attempt++) {
      try {
        signal.throwIfAborted();
        return await work(attempt);
      } catch (error) {
        const isWorthIt = mayPass(error, attempt) && this.dialer.hasWorked;
        if (!isWorthIt || performance.now() >= deadline) throw error;
        options.onRetry?.(error, attempt);
        await pauseBeforeRetry(attempt, signal);
      }
    }
  }

  close(): void {
    this.lifetime.abort(closedError());
    this.dialer.close();
  }

  /** Asks whichever broker answers first. */
  async askAny<Request, Reply>(api: Api<Request, Reply>, request: Request): Promise<Reply> {
    const { dialer } = this;
    const discover = (): Promise<void> => abortable(dialer.discover(), this.lifetime.signal);
    const ask = async (addresses: readonly string[]): Promise<Reply> => {
      const answer = await firstAnswer(addresses, (to) => this.lane.send(to, api, request));
      this.informant = answer.address;
      return answer.reply;
    };
    if (dialer.seeds.length === 0) await discover();
    const first = this.informant === undefined ? [] : [this.informant];
    const known = new Set([...first, ...dialer.seeds, ...this.addresses.values()]);
    try {
      return await ask([...known]);
    } catch (error) {
      if (hasCode(error, 'CLOSED')) throw error;
      await discover();
      // One cut connection at the very start should not pass for a wrong setting.
      const deservesAnother = !dialer.hasWorked && !hasCode(error, 'AUTHENTICATION_FAILED');
      const untried = dialer.seeds.filter((seed) => deservesAnother || !known.has(seed));
      if (untried.length === 0) throw error;
      return ask(untried);
    }
  }

  private toLayout(reply: ReplyOf<typeof Metadata>['topics'][number]): TopicLayout | MillraceError {
    const { topic, topicId, error, partitions } = reply;
    if (error === 'UNKNOWN_TOPIC_OR_PARTITION') return topicNotFound(topic);
    if (error) return new BrokerError(error, `describe topic ${topic}`);
    const leaders = partitions
      .toSorted((a, b) => a.partition - b.partition)
      .map(({ leaderId, leaderEpoch: epoch }) => {
        const address = this.addresses.get(leaderId);
        return address === undefined ? undefined : { address, epoch, topicId };
      });
    return { topicId, leaders };
  }
}

function coordinatorName({ key, isTransaction }: Coordinated): string {
  return `${isTransaction ? 'transactional id' : 'group'} ${key}`;
}

export function topicNotFound(topic: string): MillraceError {
  const message = `Topic ${topic} does not exist. Create it, or check its name and the cluster.`;
  return new MillraceError('TOPIC_NOT_FOUND', message);
}

/** Whether to try again after this many attempts. */
export function mayPass(error: unknown, attempt: number): boolean {
  const isAbsence = hasCode(error, 'TOPIC_NOT_FOUND');
  return isRetriable(error) || (isAbsence && attempt < ABSENCE_CHECKS);
}

export function layoutIn(layouts: Layouts, topic: string): TopicLayout {
  const layout = layouts.get(topic) ?? topicNotFound(topic);
  if (layout instanceof Error) throw layout;
  return layout;
}

export function leaderIn(layouts: Layouts, partition: TopicPartition): Leader {
  const { leaders } = layoutIn(layouts, partition.topic);
  if (!(partition.partition in leaders)) {
    throw new MillraceError(
      'TOPIC_NOT_FOUND',
      `There is no ${nameOf(partition)}. The topic has partitions 0 to ${leaders.length - 1}.`,
    );
  }
  const leader = leaders[partition.partition];
  if (!leader) throw new BrokerError('LEADER_NOT_AVAILABLE', `serve ${nameOf(partition)}`);
  return leader;
}
