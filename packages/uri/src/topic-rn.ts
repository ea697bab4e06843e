import { kafkaTopicFault, partFault, requireText } from './name-rules.js';
import { quote, UriError } from './uri-error.js';

export const RN_FORM = 'rn:<service>:<environment>:<cloud>_<region>:<classifier>:<cluster>:<topic>';

const FIELD_COUNT = 7;

/**
 * A topic's resource name: what it is and where it lives, but not how to connect.
 * @example
 * TopicRn.parse('rn:kafka:prod:aws_us-west-1:pii:cluster01:orders').region; // 'us-west-1'
 */
export class TopicRn {
  readonly standard = 'rn';
  readonly service: string;
  readonly environment: string;
  readonly cloud: string;
  readonly region: string;
  /** May be empty. */
  readonly classifier: string;
  readonly cluster: string;
  /** Null in the name of a cluster. */
  readonly topic: string | null;
  /** The name without its topic, which names the cluster. It ends with a colon. */
  readonly prefix: string;

  private constructor(text: string) {
    const [
      ,
      service = '',
      environment = '',
      place = '',
      classifier = '',
      cluster = '',
      topic = '',
    ] = text.split(':');
    const [cloud = '', region = ''] = place.split('_');
    this.service = service;
    this.environment = environment;
    this.cloud = cloud;
    this.region = region;
    this.classifier = classifier;
    this.cluster = cluster;
    this.topic = topic === '' ? null : topic;
    this.prefix = text.slice(0, text.length - topic.length);
  }

  /** Throws `INVALID_URI`, naming the part that is wrong. Nothing is trimmed or folded. */
  static parse(text: string): TopicRn {
    const fault = rnFault(requireText(text));
    if (fault === undefined) return new TopicRn(text);
    throw new UriError(
      'INVALID_URI',
      `${quote(text)} is not a resource name: ${fault}. The form is ${RN_FORM}.`,
    );
  }

  /** Another topic of the same cluster. */
  withTopic(topic: string): TopicRn {
    return TopicRn.parse(this.prefix + topic);
  }

  equals(other: TopicRn): boolean {
    return String(this) === String(other);
  }

  toString(): string {
    return this.prefix + (this.topic ?? '');
  }

  toJSON(): string {
    return this.toString();
  }
}

/** Says what is wrong with a resource name, if anything. */
export function rnFault(text: string): string | undefined {
  const fields = text.split(':', FIELD_COUNT + 1);
  const [
    standard = '',
    service = '',
    environment = '',
    place = '',
    classifier = '',
    cluster = '',
    topic = '',
  ] = fields;
  if (standard !== 'rn') return partFault('first part', standard) ?? 'its first part must be "rn"';
  if (fields.length > FIELD_COUNT) return `it has more than ${FIELD_COUNT} parts`;
  if (fields.length < FIELD_COUNT) {
    return `it has ${fields.length} of ${FIELD_COUNT} parts (an empty classifier or topic keeps its colon)`;
  }
  return (
    partFault('service', service) ??
    partFault('environment', environment) ??
    placeFault(place) ??
    partFault('classifier', classifier, true) ??
    partFault('cluster', cluster) ??
    partFault('topic', topic, true) ??
    (service === 'kafka' ? kafkaTopicFault(topic) : undefined)
  );
}

function placeFault(place: string): string | undefined {
  const [cloud = '', region, extra] = place.split('_', 3);
  if (region === undefined || extra !== undefined) {
    return 'its cloud and region must be joined by exactly one "_", as in aws_us-west-1';
  }
  return partFault('cloud', cloud) ?? partFault('region', region);
}
