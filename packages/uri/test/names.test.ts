import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkTopicName, TopicRn, TopicUri, UriError } from '../src/index.js';

const PREFIX = 'rn:kafka:staging:gcp_asia-east1:internal:billing:';

describe('a URI', () => {
  test('gives its parts', () => {
    const uri = TopicUri.parse(`secure:/${PREFIX}invoices`);
    expect(uri).toMatchObject({
      protocol: 'secure',
      prefix: `secure:/${PREFIX}`,
      topic: 'invoices',
    });
    expect(uri.rn).toMatchObject({
      service: 'kafka',
      environment: 'staging',
      cloud: 'gcp',
      region: 'asia-east1',
      classifier: 'internal',
      cluster: 'billing',
      topic: 'invoices',
    });
    expect(JSON.stringify([uri, uri.rn])).toBe(`["secure:/${PREFIX}invoices","${PREFIX}invoices"]`);
  });

  test('takes the default protocol when it has none', () => {
    expect(TopicUri.parse(PREFIX).equals(TopicUri.parse(`plaintext:/${PREFIX}`))).toBe(true);
    expect(
      TopicUri.parse(PREFIX).equals(TopicUri.parse(PREFIX, { defaultProtocol: 'secure' })),
    ).toBe(false);
  });

  test('names a cluster when it has no topic, and its topics from there', () => {
    const cluster = TopicUri.parse(`secure:/${PREFIX}`);
    expect(cluster.topic).toBeNull();
    expect(String(cluster.withTopic('refunds'))).toBe(`secure:/${PREFIX}refunds`);
    expect(() => cluster.withTopic('a b')).toThrow(/topic holds a space/);
  });

  test.each([
    [`secure://${PREFIX}t`, /one slash/],
    [`secure:${PREFIX}t`, /one slash/],
    [`a+b:/${PREFIX}t`, /protocol holds "\+"/],
    [`urn${PREFIX.slice(2)}t`, /first part must be "rn"/],
    ['rn:kafka:dev:a_b:main:t', /6 of 7 parts/],
    [`${PREFIX}t:0`, /more than 7 parts/],
    ['rn::dev:a_b::main:t', /service is empty/],
    ['rn:kafka::a_b::main:t', /environment is empty/],
    ['rn:kafka:dev:a_b_c::main:t', /exactly one "_"/],
    ['rn:kafka:dev:a_::main:t', /region is empty/],
    ['rn:kafka:dev:a_b:p!:main:t', /classifier holds "!"/],
    ['rn:kafka:dev:a_b:::t', /cluster is empty/],
    [`${PREFIX}t\u200b`, /topic holds U\+200B/],
    [`${PREFIX}..`, /Kafka forbids/],
    [PREFIX + 't'.repeat(250), /250 characters/],
  ])('%j is refused for the part that is wrong', (text, message) => {
    expect(() => TopicUri.parse(text)).toThrow(
      expect.objectContaining({
        code: 'INVALID_URI',
        retriable: false,
        message: expect.stringMatching(message),
      }),
    );
  });

  test('is not repeated in an error with its credentials, nor at great length', () => {
    expect(() => TopicUri.parse('kafka://admin:hunter2@host:9092')).toThrow(
      /^(?!.*hunter2).*@host/,
    );
    for (const filler of ['a', ':', '_', ':/'])
      expect(() => TopicUri.parse(filler.repeat(2_000_000))).toThrow(/^.{1,400}$/);
  });
});

test('a plain name follows the rules of Kafka', () => {
  expect(() => checkTopicName('a.b_c-9')).not.toThrow();
  for (const name of ['', '.', 'a b', 'é', 'x'.repeat(250), undefined as never]) {
    expect(() => checkTopicName(name)).toThrow(expect.objectContaining({ code: 'INVALID_TOPIC' }));
  }
});

describe('for any text', () => {
  const word = fc.stringMatching(/^[\w.-]{1,8}$/);
  const place = fc.stringMatching(/^[a-zA-Z0-9.-]{1,8}$/);
  const optional = fc.oneof(fc.constant(''), word);
  const parts = fc.record({
    service: word,
    environment: word,
    cloud: place,
    region: place,
    classifier: optional,
    cluster: word,
    topic: optional,
  });
  const rnOf = (p: Record<string, string>) =>
    `rn:${p.service}:${p.environment}:${p.cloud}_${p.region}:${p.classifier}:${p.cluster}:${p.topic}`;

  test('parts survive printing and parsing', () => {
    fc.assert(
      fc.property(word, parts, (protocol, given) => {
        const uri = TopicUri.parse(`${protocol}:/${rnOf(given)}`);
        expect(uri.rn).toMatchObject({ ...given, topic: given.topic || null });
        expect(String(uri)).toBe(`${protocol}:/${rnOf(given)}`);
        expect(TopicRn.parse(rnOf(given)).equals(uri.rn)).toBe(true);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('the parser agrees with the grammar, and throws only its own error', () => {
    const grammar =
      /^([\w.-]+:\/)?rn:[\w.-]+:[\w.-]+:[a-zA-Z\d.-]+_[a-zA-Z\d.-]+:[\w.-]*:[\w.-]+:[\w.-]*$/;
    const insert = fc.oneof(
      fc.constantFrom('', ':', '/', '_', ':/', 'rn:', '\n'),
      fc.string({ unit: 'binary', maxLength: 2 }),
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), insert), { maxLength: 3 });
    fc.assert(
      fc.property(fc.constantFrom('', 'secure:/'), parts, edits, (protocol, given, changes) => {
        let text = protocol + rnOf(given);
        for (const [at, cut, added] of changes)
          text = text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut);
        if (grammar.test(text))
          expect(String(TopicUri.parse(text))).toBe(
            text.includes('/') ? text : `plaintext:/${text}`,
          );
        else expect(() => TopicUri.parse(text)).toThrow(UriError);
      }),
      { seed: 1, numRuns: 5000 },
    );
  });
});
