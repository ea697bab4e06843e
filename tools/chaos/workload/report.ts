import { messageOf, type TopicPartition } from '@millrace/core';
import type { Handover, Reader, Report } from './plan.js';

interface Retrying {
  on(event: 'retry', listener: (detail: { error: unknown }) => void): unknown;
}

interface GroupReader {
  on(
    event: Handover,
    listener: (detail: { partitions: readonly TopicPartition[] }) => void,
  ): unknown;
}

/** Node writes to a pipe synchronously, so no kill comes between a report and the next step. */
export function report(line: Report): void {
  process.stdout.write(`${JSON.stringify(line)}\n`);
}

export function reportError(type: 'retry' | 'failure', source: string, error: unknown): void {
  report({ type, source, error: `${(error as { code?: string }).code}: ${messageOf(error)}` });
}

export function reportRetries(source: string, client: Retrying): void {
  client.on('retry', ({ error }) => reportError('retry', source, error));
}

export function reportHandovers(reader: Reader, client: GroupReader): void {
  for (const type of ['assigned', 'revoked', 'lost'] as const) {
    client.on(type, ({ partitions }) => {
      report({ type, reader, partitions: partitions.map(({ partition }) => partition) });
    });
  }
}
