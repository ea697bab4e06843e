import type { EventTopic } from '../../fixtures/event-topic.js';

export interface Input extends EventTopic {
  url: string;
  db: string;
  groupId: string;
}

export const MEASUREMENT = 'sales';
export const NAMESPACE = 'shop';
