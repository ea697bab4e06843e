import { isRetriable, messageOf } from '../../errors.js';
import type { Message } from '../../records/message.js';
import type { Deserializer } from '../../records/serdes.js';
import { RecordError } from '../client-errors.js';
import type { Intercepted } from '../producer/messages.js';
import { runSteps, userStep, type Step } from '../steps.js';
import type { ConsumerOptions } from './consumer-options.js';
import type { RecordChunk } from './inbox.js';

/** Its key and value are bytes before the deserializers, and typed after them. */
export type Decoded = Message<unknown, unknown>;

/** Makes messages of records: raw interceptors, then deserializers, then typed interceptors. */
export class Decoder {
  readonly intercepts: boolean;
  private readonly steps: readonly Step<Decoded>[];
  private readonly onError: ConsumerOptions['onDecodeError'];
  private readonly onSkipped: (error: RecordError) => void;

  constructor(options: ConsumerOptions<unknown, unknown>, onSkipped: Decoder['onSkipped']) {
    const { keyDeserializer, valueDeserializer, interceptors = [] } = options;
    this.steps = [
      ...interceptors.map(
        (each) => each.onConsumeRaw && intercepting((raw) => each.onConsumeRaw?.(raw as Message)),
      ),
      keyDeserializer && deserializing('key', keyDeserializer),
      valueDeserializer && deserializing('value', valueDeserializer),
      ...interceptors.map((each) => each.onConsume && intercepting(each.onConsume.bind(each))),
    ].filter((step) => step !== undefined);
    this.intercepts = interceptors.some((each) => 'onConsume' in each || 'onConsumeRaw' in each);
    this.onError = options.onDecodeError;
    this.onSkipped = onSkipped;
  }

  /** The chunk's next message, or null if it is dropped. A failure is a rejection, never a throw. */
  decode({ batch, index, cursor }: RecordChunk): Decoded | null | Promise<Decoded | null> {
    if (this.steps.length === 0) return batch.at(index);
    try {
      const decoded = runSteps(this.steps, batch.at(index), cursor.topic);
      if (!(decoded instanceof Promise)) return decoded;
      return decoded.catch((error: unknown) => this.skip(error as RecordError, batch.at(index)));
    } catch (error) {
      return this.skip(error as RecordError, batch.at(index));
    }
  }

  /** An outage, as of a schema registry, says nothing about the record, so that is never skipped. */
  private async skip(error: RecordError, raw: Message): Promise<null> {
    if (!this.onError || error.retriable) throw error;
    await this.onError(error, raw);
    this.onSkipped(error);
    return null;
  }
}

function deserializing(field: 'key' | 'value', deserializer: Deserializer<unknown>): Step<Decoded> {
  const step = userStep<Decoded, unknown>(
    (message, topic) => deserializer.deserialize(message[field] as Buffer, topic),
    (message, result) => {
      message[field] = result;
      return message;
    },
    failure('DESERIALIZATION_FAILED', `The ${field} deserializer`),
  );
  return (message, topic) => (message[field] === null ? message : step(message, topic));
}

function intercepting(hook: (message: Decoded) => Intercepted<Decoded | null>): Step<Decoded> {
  return userStep(
    (message) => hook(message),
    (message, replacement) => (replacement === undefined ? message : replacement),
    failure('INTERCEPTOR_FAILED', 'An interceptor'),
  );
}

function failure(code: string, culprit: string): (message: Decoded, cause: unknown) => Error {
  return (message, cause) =>
    new RecordError(
      code,
      `${culprit} failed at offset ${message.offset} of ${message.topic} partition ` +
        `${message.partition}. To go on, seek past it or give onDecodeError. ${messageOf(cause)}`,
      message,
      { cause, retriable: isRetriable(cause), resumeOffset: message.offset + 1 },
    );
}
