/** Wraps the test that a wait was given. A promise counts as true, so an async test would pass anything. */
export function checkedTest<Args extends unknown[]>(
  test: (...args: Args) => boolean,
): (...args: Args) => boolean {
  if (typeof test !== 'function')
    throw new TypeError('A test is a function. To give only options, put undefined before them.');
  return (...args) => {
    const verdict: unknown = test(...args);
    if (!(verdict instanceof Object && 'then' in verdict)) return Boolean(verdict);
    Promise.resolve(verdict).catch(() => undefined);
    throw new TypeError('A test must give true or false at once, so it cannot be async.');
  };
}
