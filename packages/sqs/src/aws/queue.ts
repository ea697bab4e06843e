import type * as Sdk from '@aws-sdk/client-sqs';
import { integerOption, MillraceError } from '@millrace/core/errors';
import { translateError } from './sqs-errors.js';

const QUEUE_NAME = /^[\w-]{1,80}(\.fifo)?$/;
const REGION_IN_HOST = /^(?:.+\.)?sqs(?:-fips)?\.([a-z0-9-]+)\.(?:vpce\.)?(?:amazonaws\.|api\.aws)/;

/** Which queue, and how to reach it. Give `queueUrl` or `queueName`. */
export interface QueueOptions {
  queueUrl?: string;
  /** Needs the right `sqs:GetQueueUrl`. */
  queueName?: string;
  /** It is never destroyed. Without one, a client is made from `clientConfig`. */
  client?: Pick<Sdk.SQSClient, 'send'>;
  /** By default, the region comes from `queueUrl` and the rest from the SDK's usual places. */
  clientConfig?: Sdk.SQSClientConfig;
  /** A call that takes longer, the SDK's retries included, is an outage. Default 30 seconds. */
  requestTimeoutMs?: number;
}

interface Connection {
  sdk: typeof Sdk;
  client: Pick<Sdk.SQSClient, 'send'>;
  destroy?(): void;
}

type Action =
  | 'GetQueueUrl'
  | 'GetQueueAttributes'
  | 'SendMessageBatch'
  | 'ReceiveMessage'
  | 'DeleteMessageBatch'
  | 'ChangeMessageVisibilityBatch';
type CommandOf<Name extends Action> = (typeof Sdk)[`${Name}Command`];
type Input<Name extends Action> = Omit<InstanceType<CommandOf<Name>>['input'], 'QueueUrl'>;

interface Outputs {
  GetQueueUrl: Sdk.GetQueueUrlResult;
  GetQueueAttributes: Sdk.GetQueueAttributesResult;
  SendMessageBatch: Partial<Sdk.SendMessageBatchResult>;
  ReceiveMessage: Sdk.ReceiveMessageResult;
  DeleteMessageBatch: Partial<Sdk.DeleteMessageBatchResult>;
  ChangeMessageVisibilityBatch: Partial<Sdk.ChangeMessageVisibilityBatchResult>;
}

/** Calls on one queue, each with a deadline and our errors. The SDK loads at the first. */
export class Queue {
  readonly name: string;
  readonly isFifo: boolean;
  readonly #options: QueueOptions;
  readonly #timeoutMs: number;
  readonly #calls = new Set<AbortController>();
  #url: string | undefined;
  #connection: Promise<Connection> | undefined;

  constructor(options: QueueOptions) {
    this.name = queueNameOf(options);
    this.isFifo = this.name.endsWith('.fifo');
    this.#options = options;
    this.#url = options.queueUrl;
    this.#timeoutMs = integerOption('requestTimeoutMs', options.requestTimeoutMs ?? 30_000);
  }

  async call<Name extends Action>(
    action: Name,
    input: Input<Name>,
    signal?: AbortSignal,
    waitMs = 0,
  ): Promise<Outputs[Name]> {
    const QueueUrl = this.#url ?? (await this.findUrl(signal));
    return this.#send(action, { QueueUrl, ...input }, signal, waitMs);
  }

  async findUrl(signal?: AbortSignal): Promise<string | undefined> {
    this.#url ??= (await this.#send('GetQueueUrl', { QueueName: this.name }, signal, 0)).QueueUrl;
    return this.#url;
  }

  /** Gives up the calls in flight. A later call connects again. */
  async close(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    for (const call of this.#calls) call.abort();
    (await connection?.catch(() => undefined))?.destroy?.();
  }

  async #send<Name extends Action>(
    action: Name,
    input: object,
    signal: AbortSignal | undefined,
    waitMs: number,
  ): Promise<Outputs[Name]> {
    const { sdk, client } = await (this.#connection ??= connect(this.#options));
    signal?.throwIfAborted();
    const call = new AbortController();
    const abort = (): void => call.abort(signal?.reason);
    const timeoutMs = this.#timeoutMs + waitMs;
    const timer = setTimeout(() => {
      call.abort(new DOMException(`no reply in ${timeoutMs} ms`, 'TimeoutError'));
    }, timeoutMs);
    signal?.addEventListener('abort', abort);
    this.#calls.add(call);
    try {
      // The SDK's overloads cannot follow an action that is chosen at run time.
      const Command = sdk[`${action}Command`] as unknown as typeof Sdk.SendMessageCommand;
      const command = new Command(input as Sdk.SendMessageRequest);
      return (await client.send(command, { abortSignal: call.signal })) as Outputs[Name];
    } catch (error) {
      signal?.throwIfAborted();
      const failure: unknown = call.signal.aborted ? call.signal.reason : error;
      throw translateError(failure, action, this.name);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      this.#calls.delete(call);
    }
  }
}

async function connect({ client, clientConfig, queueUrl }: QueueOptions): Promise<Connection> {
  const sdk = await import('@aws-sdk/client-sqs').catch((cause: unknown) => {
    throw new MillraceError('SQS_SDK_MISSING', 'Install @aws-sdk/client-sqs to use SQS.', {
      cause,
    });
  });
  if (client) return { sdk, client };
  const region = queueUrl && REGION_IN_HOST.exec(new URL(queueUrl).hostname)?.[1];
  // The signature already covers each body, so the SDK's MD5 check would only cost time.
  const own = new sdk.SQSClient({ md5: false, ...(region && { region }), ...clientConfig });
  return { sdk, client: own, destroy: () => own.destroy() };
}

function queueNameOf({ queueUrl, queueName, client, clientConfig }: QueueOptions): string {
  const invalid = (message: string): Error => new MillraceError('INVALID_OPTION', message);
  if (client && clientConfig) throw invalid('Give client or clientConfig, not both.');
  if (queueUrl === undefined && queueName !== undefined) {
    if (QUEUE_NAME.test(queueName)) return queueName;
    throw invalid(
      `"${queueName}" is not a queue's name: up to 80 letters, digits, - and _, then perhaps .fifo.`,
    );
  }
  if (queueUrl === undefined || queueName !== undefined) {
    throw invalid('Give either queueUrl or queueName.');
  }
  const name = /^https?:\/\/.+\/([^/]+)\/?$/.exec(queueUrl)?.[1] ?? '';
  if (URL.canParse(queueUrl) && QUEUE_NAME.test(name)) return name;
  throw invalid(
    'queueUrl must look like https://sqs.<region>.amazonaws.com/<account>/<name>. ' +
      'For a name alone, use queueName.',
  );
}
