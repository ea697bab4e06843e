import { isRetriable, messageOf } from '../../errors.js';
import { unreachable } from './connection-errors.js';

/** A broker that takes longer than this gets a rival. */
const HEAD_START_MS = 250;
const MAX_REASONS = 3;

/** Asks brokers in order until one answers, without waiting out one that hangs. */
export function firstAnswer<Reply>(
  addresses: readonly string[],
  ask: (address: string) => Promise<Reply>,
): Promise<{ address: string; reply: Reply }> {
  return new Promise((resolve, reject) => {
    const errors: unknown[] = [];
    let asked = 0;
    let timer: NodeJS.Timeout | undefined;
    const askNext = (): void => {
      clearTimeout(timer);
      const address = addresses[asked++];
      if (address === undefined) return;
      if (asked < addresses.length) timer = setTimeout(askNext, HEAD_START_MS);
      ask(address).then(
        (reply) => {
          asked = addresses.length;
          clearTimeout(timer);
          resolve({ address, reply });
        },
        (error: unknown) => {
          if (errors.push(error) === addresses.length) reject(summarize(errors));
          else askNext();
        },
      );
    };
    askNext();
  });
}

function summarize(errors: unknown[]): Error {
  const lasting = errors.find((error) => !isRetriable(error));
  if (lasting) return lasting as Error;
  const reasons = errors.slice(0, MAX_REASONS).map(messageOf).join(' ');
  const message = `No broker answered. ${reasons} Check the addresses, and that Kafka is running.`;
  return unreachable(message, errors[0]);
}
