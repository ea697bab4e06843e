// What the examples share, so that each shows only its own subject.
export { sampleEvents, type SampleEvent } from './sample-events.js';
export { sampleTopic } from './sample-topic.js';
