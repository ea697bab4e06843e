import { MillraceError } from '../errors.js';
import type { Router } from '../routing/router.js';
import type { Transport } from '../transport/transport.js';
import { flushPolicyOf, type Settings } from './options.js';
import type { FlushPolicy, Sink } from './sink.js';

export interface Destination {
  readonly sink: Sink;
  readonly flush: Required<FlushPolicy>;
}

/** The topics that one transport serves, by plain name, and where each goes. */
export class Cluster {
  readonly transport: Transport;
  readonly destinations = new Map<string, Destination>();

  constructor(transport: Transport) {
    this.transport = transport;
  }

  get topics(): string[] {
    return [...this.destinations.keys()];
  }

  destinationOf(topic: string): Destination {
    const destination = this.destinations.get(topic);
    if (destination) return destination;
    throw new MillraceError(
      'GROUP_MISMATCH',
      `The group gave this pipeline topic ${topic}, which it does not read. Give each ` +
        'destination a groupId of its own.',
    );
  }
}

export function clustersOf(settings: Settings, router: Router): Cluster[] {
  const clusters = new Map<Transport, Cluster>();
  for (const address of settings.topics) {
    const { topic, transport } = router.route(address);
    if (topic === '') {
      throw new MillraceError(
        'INVALID_OPTION',
        `${address} names a cluster. Add the topic's name.`,
      );
    }
    const cluster = clusters.get(transport) ?? new Cluster(transport);
    clusters.set(transport, cluster);
    if (cluster.destinations.has(topic)) continue;
    const sink =
      typeof settings.sink === 'function' ? settings.sink(topic, address) : settings.sink;
    cluster.destinations.set(topic, { sink, flush: flushPolicyOf(settings, sink) });
  }
  return [...clusters.values()];
}

/** Every sink and dead letter that may be written to, with the topics that may reach it. */
export function sinksOf(
  clusters: readonly Cluster[],
  deadLetter: Sink | undefined,
): Map<Sink, string[]> {
  const sinks = new Map<Sink, string[]>();
  const add = (sink: Sink | undefined, topic: string, next = sink?.deadLetter): void => {
    if (!sink || sinks.get(sink)?.includes(topic)) return;
    sinks.set(sink, [...(sinks.get(sink) ?? []), topic]);
    add(next, topic);
  };
  for (const { destinations } of clusters) {
    for (const [topic, { sink }] of destinations) add(sink, topic, deadLetter);
  }
  return sinks;
}
