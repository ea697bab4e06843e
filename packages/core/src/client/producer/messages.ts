import type { HeaderList } from '../../records/headers.js';
import type { Bytes, HeadersInput } from '../../records/message.js';

export interface ProducerMessage<Value = Bytes, Key = Bytes> {
  /** A plain name or a URI. */
  topic: string;
  /** Null is a tombstone. */
  value: Value | null;
  key?: Key | null;
  headers?: HeadersInput;
  /** By default the key decides, as in Java. Messages with no key are spread by batch. */
  partition?: number;
  /** Milliseconds since the epoch. Default: now. */
  timestamp?: number;
}

/** A message on its way, with its defaults filled in. */
export interface OutgoingMessage<Value = Bytes, Key = Bytes> extends ProducerMessage<Value, Key> {
  key: Key | null;
  headers: HeaderList;
  timestamp: number;
}

/** Where a message was stored. */
export interface MessageId {
  /** As the message named it. */
  topic: string;
  partition: number;
  offset: number;
  timestamp: number;
}

/** Return a message to replace the one given. A throw fails the send. The topic cannot change. */
export interface ProducerInterceptor<Value = Bytes, Key = Bytes> {
  /** Before the serializers. */
  onSend?(message: OutgoingMessage<Value, Key>): Intercepted<ProducerMessage<Value, Key>>;
  /** After the serializers. */
  onSendRaw?(message: OutgoingMessage): Intercepted<ProducerMessage>;
}

// A function that returns nothing is typed void, which undefined does not admit.
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type
export type Intercepted<T> = T | void | PromiseLike<T | void>;
