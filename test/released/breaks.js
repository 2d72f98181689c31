// Finds what has been removed from a released surface, or narrowed in it. Additions pass.

const OPPOSITE = { in: 'out', out: 'in', either: 'either' };
const LOWER_LIMITS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const UPPER_LIMITS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];

/** Gives one sentence for each break. A type that many others contain is reported once, by its shortest path. */
export function findBreaks(released, current) {
  const comparison = new Comparison(released.definitions, current.definitions);
  const breaks = Object.entries(released.parts).flatMap(([name, { way, schema }]) =>
    current.parts[name]
      ? under(name, comparison.of(schema, current.parts[name].schema, way))
      : [`${name} is gone`],
  );
  const shortest = new Map();
  for (const text of breaks.toSorted((a, b) => b.length - a.length))
    shortest.set(text.split('.').at(-1), text);
  return breaks.filter((text) => [...shortest.values()].includes(text));
}

const under = (name, breaks) =>
  breaks.map((text) => `${name}${/^[.(]/.test(text) ? '' : ' '}${text}`);

function kindOf(schema) {
  if ('const' in schema) return schema.const === null ? 'null' : typeof schema.const;
  return schema.type === 'integer' ? 'number' : (schema.type ?? 'anything');
}

/** A union's members. A schema that is no union is its own only member. */
function membersOf(schema, definitions) {
  if (typeof schema.$ref === 'string') throw new Error(`${schema.$ref} would go unchecked.`);
  if ('$ref' in schema) return membersOf(definitions[schema.$ref], definitions);
  const members =
    schema.anyOf ??
    schema.oneOf ??
    schema.enum?.map((value) => ({ const: value })) ??
    // The limits that stand beside several types do not apply to null.
    (Array.isArray(schema.type) &&
      schema.type.map((type) => ({ ...(type !== 'null' && schema), type })));
  return members ? members.flatMap((member) => membersOf(member, definitions)) : [schema];
}

/** What tells a union's objects apart: their fields that have one fixed value. */
function tagsOf(schema) {
  return Object.entries(schema.properties ?? {}).filter(([, field]) => 'const' in field);
}

function nameOf(schema) {
  if ('const' in schema) return JSON.stringify(schema.const);
  return (
    tagsOf(schema)
      .map(([, tag]) => tag.const)
      .join(' ') || kindOf(schema)
  );
}

class Comparison {
  #known = new Map();

  constructor(oldDefinitions, newDefinitions) {
    this.oldDefinitions = oldDefinitions;
    this.newDefinitions = newDefinitions;
  }

  of(before, now, way) {
    if (!('$ref' in before && '$ref' in now)) return this.union(before, now, way);
    const pair = `${before.$ref} ${now.$ref} ${way}`;
    if (!this.#known.has(pair)) {
      // A type that refers to itself counts as sound while it is being compared.
      this.#known.set(pair, []);
      this.#known.set(pair, this.union(before, now, way));
    }
    return this.#known.get(pair);
  }

  union(before, now, way) {
    const [olds, news] = [
      membersOf(before, this.oldDefinitions),
      membersOf(now, this.newDefinitions),
    ];
    const oldKinds = new Set(olds.map(kindOf));
    // A new error code or message type is an addition. A null where there was none breaks a reader.
    const surprises =
      way === 'out' && !oldKinds.has('anything')
        ? news.map(kindOf).filter((kind) => !oldKinds.has(kind))
        : [];
    const isNewDefault = 'default' in before && 'default' in now && before.default !== now.default;
    return [
      ...olds.flatMap((old) => this.member(old, news, way, olds.length > 1)),
      ...[...new Set(surprises)].map((kind) => `may now be ${kind}`),
      ...(isNewDefault ? ['has another default'] : []),
    ];
  }

  member(old, news, way, isNamed) {
    if (news.some((each) => kindOf(each) === 'anything')) return [];
    if (kindOf(old) === 'anything' && way === 'out') return [];
    const candidates = news.filter(
      (each) =>
        kindOf(each) === kindOf(old) &&
        (!('const' in each) || each.const === old.const) &&
        (news.length === 1 ||
          tagsOf(old).every(([name, tag]) => each.properties?.[name]?.const === tag.const)),
    );
    const [closest] = candidates
      .map((each) => this.same(old, each, way))
      .sort((a, b) => a.length - b.length);
    if (!closest) return [`has lost ${nameOf(old)}`];
    return isNamed && tagsOf(old).length > 0 ? under(`(${nameOf(old)})`, closest) : closest;
  }

  /** For two schemas of one kind. */
  same(old, now, way) {
    const rests = [old.additionalProperties, now.additionalProperties];
    return [
      ...narrowedLimits(old, now).map((limit) => `has a narrower ${limit}`),
      ...this.fields(old, now, way),
      ...(old.items ? under('.item', this.of(old.items, now.items ?? {}, way)) : []),
      ...(rests.every(Boolean) ? under('.value', this.of(...rests, way)) : []),
      ...(old.of ?? []).flatMap((each, index) => this.of(each, now.of[index], way)),
      ...this.signatures(old.calls, now.calls, way),
      ...this.signatures(old.constructs, now.constructs, way),
    ];
  }

  fields(old, now, way) {
    const [wasRequired, isRequired] = [new Set(old.required), new Set(now.required)];
    const changed = Object.entries(old.properties ?? {}).flatMap(([name, field]) => {
      const kept = now.properties?.[name] ?? now.additionalProperties;
      if (!kept) return [`.${name} is gone`];
      // A program may read an internal member, but only the package makes one.
      if (way === 'in' && now.internal?.includes(name)) return [];
      if (way === 'out' && wasRequired.has(name) && !isRequired.has(name))
        return [`.${name} may now be missing`];
      return under(`.${name}`, this.of(field, kept, way));
    });
    const demanded = way === 'in' ? [...isRequired].filter((name) => !wasRequired.has(name)) : [];
    return [...changed, ...demanded.map((name) => `.${name} is now required`)];
  }

  signatures(olds = [], news = [], way) {
    return olds.flatMap((old) => {
      const [closest = ['can no longer be called']] = news
        .map((now) => [
          ...under('()', this.of(old.parameters, now.parameters, OPPOSITE[way])),
          ...under('() result', this.of(old.returns, now.returns, way)),
        ])
        .sort((a, b) => a.length - b.length);
      return closest;
    });
  }
}

function narrowedLimits(old, now) {
  return [
    ...LOWER_LIMITS.filter((limit) => now[limit] > (old[limit] ?? -Infinity)),
    ...UPPER_LIMITS.filter((limit) => now[limit] < (old[limit] ?? Infinity)),
    ...['pattern', 'format'].filter((limit) => now[limit] && now[limit] !== old[limit]),
    ...(now.type === 'integer' && old.type === 'number' ? ['type'] : []),
    ...(now.additionalProperties === false && old.additionalProperties !== false
      ? ['set of fields']
      : []),
  ];
}
