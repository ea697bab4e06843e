import { isRetriable, messageOf, MillraceError } from '../../errors.js';
import { toHeaderList } from '../../records/headers.js';
import type { Serializer } from '../../records/serdes.js';
import { userStep, type Step } from '../steps.js';
import type { Intercepted, OutgoingMessage, ProducerMessage } from './messages.js';
import type { ProducerOptions } from './producer-options.js';

/** Its key and value are typed before the serializers, and bytes after them. */
export type Draft = OutgoingMessage<unknown, unknown>;

/** Copies the message, so that its owner may reuse the object. */
export function draftOf(message: ProducerMessage<unknown, unknown>, now: number): Draft {
  const { topic, key = null, value, headers, partition, timestamp = now } = message;
  if (value === undefined) refuse(topic, 'has no value. For a tombstone, give null');
  if (!(Number.isSafeInteger(timestamp) && timestamp >= -1)) {
    refuse(topic, `has timestamp ${String(timestamp)}. Give whole milliseconds since the epoch`);
  }
  if (partition !== undefined && !(Number.isInteger(partition) && partition >= 0)) {
    refuse(topic, `has partition ${String(partition)}. Give a whole number from 0, or none`);
  }
  if (headers && !Array.isArray(headers) && Symbol.iterator in Object(headers)) {
    refuse(topic, 'has headers that are neither a plain object nor a list of { key, value }');
  }
  return { topic, key, value, headers: toHeaderList(headers), partition, timestamp };
}

/** Typed interceptors, then serializers, then raw interceptors. */
export function encodingSteps(options: ProducerOptions<unknown, unknown>): Step<Draft>[] {
  const { keySerializer, valueSerializer, interceptors = [] } = options;
  return [
    ...interceptors.map((each) => each.onSend && intercepting(each.onSend.bind(each))),
    keySerializer && serializing('key', keySerializer),
    valueSerializer && serializing('value', valueSerializer),
    ...interceptors.map(
      (each) => each.onSendRaw && intercepting((raw) => each.onSendRaw?.(raw as OutgoingMessage)),
    ),
  ].filter((step) => step !== undefined);
}

function serializing(field: 'key' | 'value', serializer: Serializer<unknown>): Step<Draft> {
  const step = userStep<Draft, unknown>(
    (draft, topic) => serializer.serialize(draft[field], topic),
    (draft, bytes) => {
      if (typeof bytes !== 'string' && !ArrayBuffer.isView(bytes)) {
        throw new TypeError('It returned neither text nor bytes.');
      }
      draft[field] = bytes;
      return draft;
    },
    failure('SERIALIZATION_FAILED', `The ${field} serializer`),
  );
  return (draft, topic) => (draft[field] === null ? draft : step(draft, topic));
}

function intercepting(
  hook: (draft: Draft) => Intercepted<ProducerMessage<unknown, unknown>>,
): Step<Draft> {
  return userStep(
    (draft) => hook(draft),
    (draft, replacement) => {
      if (replacement && replacement.topic !== draft.topic)
        throw new Error('It changed the topic.');
      return draftOf(replacement ?? draft, draft.timestamp);
    },
    failure('INTERCEPTOR_FAILED', 'An interceptor'),
  );
}

function failure(code: string, culprit: string): (draft: Draft, cause: unknown) => Error {
  return ({ topic }, cause) =>
    new MillraceError(
      code,
      `${culprit} failed on a message for ${topic}, which was not sent: ${messageOf(cause)}`,
      { cause, retriable: isRetriable(cause) },
    );
}

function refuse(topic: string, problem: string): never {
  throw new MillraceError('INVALID_MESSAGE', `A message for ${topic} ${problem}.`);
}
