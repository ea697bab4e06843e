import { partFault, requireText } from './name-rules.js';
import { RN_FORM, rnFault, TopicRn } from './topic-rn.js';
import { quote, UriError } from './uri-error.js';

const SEPARATOR = ':/';

/**
 * A topic's address: a protocol and a resource name. Parsing opens no connection.
 * @example
 * const uri = TopicUri.parse('secure:/rn:kafka:prod:aws_us-west-1:pii:cluster01:orders');
 * uri.prefix; // 'secure:/rn:kafka:prod:aws_us-west-1:pii:cluster01:'
 */
export class TopicUri {
  /** Any word parses. Kafka and MemQ are reached by `plaintext` or by `secure`, which is TLS. */
  readonly protocol: string;
  readonly rn: TopicRn;
  /** Null in the URI of a cluster. */
  readonly topic: string | null;
  /** The URI without its topic. Discovery is asked once for each. */
  readonly prefix: string;

  private constructor(protocol: string, rn: TopicRn) {
    this.protocol = protocol;
    this.rn = rn;
    this.topic = rn.topic;
    this.prefix = protocol + SEPARATOR + rn.prefix;
  }

  /** Throws `INVALID_URI`, naming the part that is wrong. Nothing is trimmed or folded. */
  static parse(text: string, { defaultProtocol = 'plaintext' } = {}): TopicUri {
    const separator = requireText(text).indexOf(SEPARATOR);
    const protocol = separator < 0 ? defaultProtocol : text.slice(0, separator);
    const rn = separator < 0 ? text : text.slice(separator + SEPARATOR.length);
    const fault = partFault('protocol', protocol) ?? separatorFault(rn) ?? rnFault(rn);
    if (fault === undefined) return new TopicUri(protocol, TopicRn.parse(rn));
    throw new UriError(
      'INVALID_URI',
      `${quote(text)} is not a topic URI: ${fault}. The form is <protocol>${SEPARATOR}${RN_FORM}.`,
    );
  }

  /** Another topic of the same cluster. */
  withTopic(topic: string): TopicUri {
    return new TopicUri(this.protocol, this.rn.withTopic(topic));
  }

  /** A URI that left out its protocol equals the one that spells it out. */
  equals(other: TopicUri): boolean {
    return String(this) === String(other);
  }

  toString(): string {
    return this.prefix + (this.topic ?? '');
  }

  toJSON(): string {
    return this.toString();
  }
}

function separatorFault(rn: string): string | undefined {
  if (!/^(?:\/|(?!rn:)[\w.-]+(?::\/?|\/)rn:)/.test(rn)) return undefined;
  return `it must have one protocol, followed by "${SEPARATOR}" with one slash`;
}
