import { quote, UriError } from './uri-error.js';

const MAX_KAFKA_TOPIC_LENGTH = 249;

/** Says what is wrong with one part of a name, if anything. */
export function partFault(part: string, text: string, mayBeEmpty = false): string | undefined {
  if (text === '') return mayBeEmpty ? undefined : `its ${part} is empty`;
  const stray = /[^\w.-]/u.exec(text)?.[0];
  if (stray === undefined) return undefined;
  return `its ${part} holds ${describe(stray)}, and may hold only ASCII letters, digits, ".", "_" and "-"`;
}

/** What Kafka refuses beyond the characters. */
export function kafkaTopicFault(topic: string): string | undefined {
  if (topic === '.' || topic === '..') return `its topic is "${topic}", which Kafka forbids`;
  if (topic.length <= MAX_KAFKA_TOPIC_LENGTH) return undefined;
  return `its topic has ${topic.length} characters, and Kafka allows ${MAX_KAFKA_TOPIC_LENGTH}`;
}

/** Throws `INVALID_TOPIC` unless Kafka would take this as a topic's plain name. */
export function checkTopicName(topic: string): void {
  const fault = partFault('topic', requireText(topic)) ?? kafkaTopicFault(topic);
  if (fault) throw new UriError('INVALID_TOPIC', `${quote(topic)} is not a valid name: ${fault}.`);
}

export function requireText(name: unknown): string {
  if (typeof name === 'string') return name;
  const given = name === null ? 'null' : typeof name;
  throw new UriError('INVALID_TOPIC', `A topic's name or URI must be a string, but is ${given}.`);
}

// An invisible character would show as nothing between quotes.
function describe(character: string): string {
  if (character === ' ') return 'a space';
  if (/[!-~]/.test(character)) return JSON.stringify(character);
  const codePoint = character.codePointAt(0) ?? 0;
  return `U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}`;
}
