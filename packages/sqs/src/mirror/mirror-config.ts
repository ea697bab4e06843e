import { resolve } from 'node:path';
import type { FlushPolicy, Sink } from '@millrace/core';
import { aes, binAes } from '../formats/aes-cbc.js';
import { loadKey } from '../formats/aes-key.js';
import { binBase64 } from '../formats/bin-base64.js';
import { binZip } from '../formats/bin-zip.js';
import type { BodyFormat } from '../formats/body-format.js';
import { plain } from '../formats/plain.js';
import { SqsSink, type SqsSinkOptions } from '../send/sqs-sink.js';
import { readCredentials } from './credentials-file.js';
import { configError, missing, Settings } from './settings.js';

const MODES = ['AES', 'binBase64', 'binAES', 'binZip', 'outTest'] as const;
type Mode = (typeof MODES)[number];

/** Receivers of KafkaToSQS have never seen a larger bin. */
const MAX_BIN_KB = 256;

/** KafkaToSQS sends through JMS, which puts these on each message. */
const JMS_ATTRIBUTES = { JMSXGroupID: 'Default', JMS_SQSMessageType: 'text' };

/** With `client`, the file needs no region and no credentials. */
export interface MirrorOptions extends Pick<
  SqsSinkOptions,
  'client' | 'orderBy' | 'store' | 'storePrefix' | 'maxMessageBytes'
> {
  /** What the path of the credentials file is relative to. Default: the working directory. */
  directory?: string;
  /** Takes each value under `outTest`. Default: a line on standard output. */
  print?: (text: string) => unknown;
}

/** To spread into a `Pipeline`'s options. */
export interface MirrorConfig {
  brokers: string[];
  topics: string[];
  groupId: string;
  from: 'latest';
  flush: FlushPolicy;
  sink: Sink;
}

/**
 * Reads a KafkaToSQS `config.yaml` and the credentials file that it names. Opens no connection.
 * @example
 * declare const yamlText: string;
 * const { brokers, topics, groupId, from, flush, sink } = parseMirrorConfig(yamlText);
 */
export function parseMirrorConfig(yamlText: string, options: MirrorOptions = {}): MirrorConfig {
  const { directory = '.', print = printLine, ...sinkOptions } = options;
  const settings = new Settings(yamlText);
  const mode = modeOf(settings);
  const format = formatOf(mode, settings);
  const binMinutes = settings.count('binTime', 'minutes') ?? 10;
  const isDisabled = settings.flag('disableXmit');
  const source = {
    brokers: settings.list('bootstrap.servers'),
    topics: settings.list('topics'),
    groupId: settings.required('group.id'),
    from: 'latest' as const,
  };
  if (mode === 'outTest') return { ...source, flush: { intervalMs: 100 }, sink: printer(print) };
  if (isDisabled) return { ...source, flush: {}, sink: { write: () => Promise.resolve() } };

  const queue = settings.required('queue');
  const sink = new SqsSink({
    ...(/^https?:/.test(queue) ? { queueUrl: queue } : { queueName: queue }),
    clientConfig: options.client
      ? undefined
      : {
          region: regionOf(settings),
          credentials: readCredentials(resolve(directory, settings.required('credentials'))),
        },
    format,
    dedupPrefix: settings.text('dedupPrefix') ?? 'NA',
    attributes: JMS_ATTRIBUTES,
    ...sinkOptions,
  });
  const flush = { ...sink.flush, ...(format.fillBytes && { intervalMs: binMinutes * 60_000 }) };
  return { ...source, flush, sink };
}

function modeOf(settings: Settings): Mode | undefined {
  const modes = MODES.filter((mode) => settings.flag(mode));
  if (modes.length <= 1) return modes[0];
  throw configError(`${modes.join(' and ')} are each true, but only one mode may be. Choose one.`);
}

function formatOf(mode: Mode | undefined, settings: Settings): BodyFormat {
  const sizeKb = Math.min(settings.count('binSize', 'KiB') ?? 1, MAX_BIN_KB);
  if (mode === 'binBase64') return binBase64({ sizeKb });
  if (mode === 'binZip') return binZip({ sizeKb });
  if (mode !== 'AES' && mode !== 'binAES') return plain();
  const key = settings.raw('AESPW') ?? missing('AESPW');
  loadKey(key, 'dataProcessing.AESPW');
  return mode === 'AES' ? aes({ key }) : binAes({ key, sizeKb });
}

function regionOf(settings: Settings): string {
  const region = settings.required('region').toLowerCase();
  if (/^[a-z]+(-[a-z]+)+-\d+$/.test(region)) return region;
  throw configError('awsParms.region must be the code of a region, such as us-east-2.');
}

function printer(print: (text: string) => unknown): Sink {
  return {
    async write(segment) {
      for (const { value } of segment.records()) if (value) await print(value.toString());
    },
  };
}

function printLine(text: string): Promise<void> {
  return new Promise((done, fail) => {
    process.stdout.write(`${text}\n`, (error) => (error ? fail(error) : done()));
  });
}
