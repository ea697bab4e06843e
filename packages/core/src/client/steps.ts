/** One stage of encoding or decoding a message. Null drops the message. */
export type Step<T> = (item: T, topic: string) => T | null | Promise<T | null>;

export function isThenable<T>(value: T | PromiseLike<T>): value is PromiseLike<T> {
  return typeof (value as { then?: unknown } | null | undefined)?.then === 'function';
}

/** Makes no promise unless a step does. */
export function runSteps<T>(
  steps: readonly Step<T>[],
  first: T | null,
  topic: string,
  from = 0,
): T | null | Promise<T | null> {
  let item = first;
  for (let i = from; item !== null; i++) {
    const step = steps[i];
    if (!step) break;
    const result = step(item, topic);
    if (result instanceof Promise)
      return result.then((next) => runSteps(steps, next, topic, i + 1));
    item = result;
  }
  return item;
}

/** Wraps a user's function, which may be async, so that its failures become `describe`'s error. */
export function userStep<T, Result>(
  call: (item: T, topic: string) => Result | PromiseLike<Result>,
  apply: (item: T, result: Result) => T | null,
  describe: (item: T, cause: unknown) => Error,
): Step<T> {
  return (item, topic) => {
    try {
      const result = call(item, topic);
      if (!isThenable(result)) return apply(item, result);
      return Promise.resolve(result)
        .then((settled) => apply(item, settled))
        .catch((cause: unknown) => Promise.reject(describe(item, cause)));
    } catch (cause) {
      throw describe(item, cause);
    }
  };
}
