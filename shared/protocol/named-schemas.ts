import * as z from 'zod';
import { required } from '../basics/result.js';

type JsonSchema = z.core.JSONSchema.JSONSchema;
type Target = 'draft-7' | 'draft-2020-12';

/** As input, so that unknown fields stay allowed: later releases add some. */
export function jsonSchemaOf(schema: z.ZodType, target: Target = 'draft-7'): JsonSchema {
  return z.toJSONSchema(schema, {
    io: 'input',
    target,
    override: ({ jsonSchema }) => delete jsonSchema.readOnly,
  });
}

/**
 * The `components.schemas` of one document. A schema with a `title` is kept here once, under that name,
 * so that a generator makes one type of it. Zod's own `id` would do that too, but it would also put
 * references into `/api/schemas/`, whose readers may rely on there being none.
 */
export class NamedSchemas {
  readonly byName: Record<string, JsonSchema> = {};

  constructor(private readonly document: 'asyncapi' | 'openapi') {}

  /** Gives what stands for `schema` in the document. */
  refer(schema: z.ZodType): JsonSchema {
    const whole = jsonSchemaOf(schema, this.document === 'asyncapi' ? 'draft-7' : 'draft-2020-12');
    delete whole.$schema;
    if (schema instanceof z.ZodDiscriminatedUnion)
      this.markDiscriminator(whole, schema.def.discriminator);
    return this.extract(whole, true);
  }

  /** Without a discriminator, generated code guesses a union's member from the fields that are there. */
  private markDiscriminator(union: JsonSchema, propertyName: string): void {
    const mapping: Record<string, string> = {};
    for (const { title, properties } of union.oneOf ?? []) {
      const name = required(title, "a title for each of a union's members");
      const tag = properties?.[propertyName] as JsonSchema & { const: string };
      // Modelina makes an enum of each tag, which needs a name too.
      tag.title = `${name}Tag`;
      mapping[tag.const] = pointerTo(name);
    }
    union.discriminator = this.document === 'asyncapi' ? propertyName : { propertyName, mapping };
  }

  private extract(schema: JsonSchema, isWhole: boolean): JsonSchema {
    const inner = Object.fromEntries(
      Object.entries(withNullAsType(schema)).map(([key, value]) => [key, this.extractIn(value)]),
    ) as JsonSchema;
    const { title, description } = inner;
    // Under `properties`, a `title` is a field of that name. A tag stays where generators look for it.
    if (typeof title !== 'string' || 'const' in inner) return inner;
    const reference = { $ref: pointerTo(title) };
    if (isWhole) {
      this.byName[title] = inner;
      return reference;
    }
    // A field's description is about that field, and not about each use of its type.
    delete inner.description;
    this.byName[title] ??= inner;
    return description === undefined ? reference : { ...reference, description };
  }

  private extractIn(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.extractIn(item));
    if (typeof value !== 'object' || value === null) return value;
    return this.extract(value as JsonSchema, false);
  }
}

function pointerTo(name: string): string {
  return `#/components/schemas/${name}`;
}

/**
 * Zod writes "a number or null" as a union, which becomes `Object` in Java. A named schema keeps its
 * union, since Modelina overlooks a null among an object's types.
 */
function withNullAsType(schema: JsonSchema): object {
  const { anyOf, ...rest } = schema;
  const [value, other] = anyOf?.length === 2 ? anyOf : [];
  if (typeof value?.type !== 'string' || value.title || other?.type !== 'null') return schema;
  return { ...value, ...rest, type: [value.type, 'null'] };
}
