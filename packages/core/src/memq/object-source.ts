import { asBuffer } from '../compression/codec.js';
import { MillraceError } from '../errors.js';
import { claim, settle } from '../records/recycling.js';
import type { Brokers } from './brokers.js';
import { parseNotification, type MemqNotification } from './notification.js';
import type { MemqSettings } from './options.js';
import type { MemqTopic, Topics } from './topics.js';

/** Gets from a notification to its object's bytes. */
export class ObjectSource {
  readonly maxObjectBytes: number;
  private readonly fetchObject: MemqSettings['fetchObject'];
  private readonly skipMissingObject: MemqSettings['skipMissingObject'];
  private readonly allowedLocations: MemqSettings['allowedLocations'];

  constructor(
    private readonly brokers: Brokers,
    private readonly topics: Topics,
    settings: MemqSettings,
  ) {
    this.maxObjectBytes = settings.maxObjectBytes;
    this.fetchObject = settings.fetchObject;
    this.skipMissingObject = settings.skipMissingObject;
    this.allowedLocations = settings.allowedLocations;
  }

  parse(text: string | null, topic: MemqTopic): MemqNotification {
    return parseNotification(text, topic, this.allowedLocations);
  }

  /** Gives nothing for a missing object that the user chooses to skip. */
  async fetch(notification: MemqNotification, signal: AbortSignal): Promise<Buffer | undefined> {
    this.checkSize(notification.objectSize);
    const bytes = await (this.fetchObject
      ? this.fetchObject(notification, signal)
      : this.readFromBroker(notification, signal));
    if (!bytes) {
      if (this.skipMissingObject?.(notification)) return undefined;
      throw new MillraceError(
        'OBJECT_NOT_FOUND',
        'it is not in storage. If objects expire before their notifications, give MemqTransport skipMissingObject.',
      );
    }
    this.checkSize(bytes.length);
    if (!this.fetchObject) claim(bytes);
    return asBuffer(bytes);
  }

  /** Call it once nothing reads these bytes any more. */
  release(bytes: Buffer): void {
    if (!this.fetchObject) settle(bytes);
  }

  private async readFromBroker(
    notification: MemqNotification,
    signal: AbortSignal,
  ): Promise<Buffer | null> {
    try {
      return await this.brokers.read(
        await this.topics.get(notification.topic),
        notification,
        signal,
      );
    } catch (error) {
      // The topic may have moved to other brokers.
      if (!signal.aborted) this.topics.forget(notification.topic);
      throw error;
    }
  }

  private checkSize(bytes: number): void {
    if (bytes <= this.maxObjectBytes) return;
    throw new MillraceError(
      'OBJECT_TOO_LARGE',
      `it has ${bytes} bytes. Raise maxObjectBytes from ${this.maxObjectBytes}.`,
    );
  }
}
