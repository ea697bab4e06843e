import { MillraceError } from '../../errors.js';
import type { Clock } from '../../clock.js';
import { runSteps, type Step } from '../steps.js';
import { draftOf, type Draft } from './encoding-steps.js';
import type { MessageId, OutgoingMessage, ProducerMessage } from './messages.js';
import { CallTracker, SendCall } from './send-call.js';
import type { TopicOutbox } from './topic-outbox.js';

type AnyMessage = ProducerMessage<unknown, unknown>;

export interface SenderOptions {
  clock: Clock;
  steps: readonly Step<Draft>[];
  /** Asked once for each name. A throw fails the message. */
  outboxFor: (name: string) => TopicOutbox;
  onFailure: (error: unknown, records: number) => void;
}

/** The `send` and `sendBatch` of a producer, or of one transaction. */
export class Sender {
  readonly calls: CallTracker;
  private readonly options: SenderOptions;
  private readonly outboxes = new Map<string, TopicOutbox>();
  private refusal: Error | undefined;

  constructor(options: SenderOptions) {
    this.options = options;
    this.calls = new CallTracker(options.onFailure);
  }

  send(message: AnyMessage): Promise<MessageId> {
    if (this.refusal) return Promise.reject(this.refusal);
    const id = blankId();
    const call = new SendCall(this.calls, id, 1);
    this.submit(message, id, call, this.options.clock.now());
    return call.promise;
  }

  sendBatch(messages: readonly AnyMessage[]): Promise<MessageId[]> {
    if (this.refusal) return Promise.reject(this.refusal);
    const given: unknown = messages;
    if (!Array.isArray(given)) {
      const problem = 'sendBatch takes an array of messages, each with its topic.';
      return Promise.reject(new MillraceError('INVALID_MESSAGE', problem));
    }
    if (messages.length === 0) return Promise.resolve([]);
    const ids: MessageId[] = [];
    const call = new SendCall(this.calls, ids, messages.length);
    const now = this.options.clock.now();
    for (const message of messages) {
      const id = blankId();
      ids.push(id);
      this.submit(message, id, call, now);
    }
    return call.promise;
  }

  /** Later calls reject with this error. */
  refuse(error: Error): void {
    this.refusal = error;
  }

  private submit(message: AnyMessage, id: MessageId, call: SendCall, now: number): void {
    try {
      const outbox = this.outboxes.get((id.topic = message.topic)) ?? this.open(message.topic);
      outbox.cluster.admit(call);
      const encoded = runSteps(this.options.steps, draftOf(message, now), outbox.topic);
      outbox.add(encoded as OutgoingMessage | Promise<OutgoingMessage>, id, call, now);
    } catch (error) {
      call.fail(id, error);
    }
  }

  private open(name: string): TopicOutbox {
    const outbox = this.options.outboxFor(name);
    this.outboxes.set(name, outbox);
    return outbox;
  }
}

/** NaN makes them doubles from the start. Were they to change, V8 could recompile callers without end. */
function blankId(): MessageId {
  return { topic: '', partition: -1, offset: NaN, timestamp: NaN };
}
