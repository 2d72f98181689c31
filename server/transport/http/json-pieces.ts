/** A longer array is cut into runs of this many items, and a shorter one is taken apart. */
const ITEMS_AT_ONCE = 100;

/** The text of `JSON.stringify` for plain data, a piece at a time. A level or a term's results are megabytes. */
export function* jsonPieces(value: unknown): Generator<string> {
  if (typeof value !== 'object' || value === null) yield JSON.stringify(value ?? null);
  else if (Array.isArray(value)) yield* arrayPieces(value);
  else {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    yield '{';
    for (const [index, [name, field]] of fields.entries()) {
      yield `${index > 0 ? ',' : ''}${JSON.stringify(name)}:`;
      yield* jsonPieces(field);
    }
    yield '}';
  }
}

function* arrayPieces(items: readonly unknown[]): Generator<string> {
  const step = items.length > ITEMS_AT_ONCE ? ITEMS_AT_ONCE : 1;
  yield '[';
  for (let from = 0; from < items.length; from += step) {
    if (from > 0) yield ',';
    if (step === 1) yield* jsonPieces(items[from]);
    else yield JSON.stringify(items.slice(from, from + step)).slice(1, -1);
  }
  yield ']';
}
