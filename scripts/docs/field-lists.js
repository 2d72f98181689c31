export const code = (text) => `\`${text}\``;

/** A longer list of values, such as the error codes, has a table of its own. */
const MOST_VALUES = 8;

/** Writes the fields of an AsyncAPI or OpenAPI document's schemas, as Markdown for a table's cell. */
export class FieldLists {
  constructor(document) {
    this.schemas = document.components.schemas;
  }

  /** A field's own description stands beside its reference, and wins over that of its type. */
  resolve({ $ref, ...own }) {
    return $ref ? { ...this.schemas[$ref.split('/').at(-1)], ...own } : own;
  }

  names(schema) {
    return this.#fieldsOf(schema)
      .map(({ label }) => label)
      .join(', ');
  }

  /** The bare names come first, and then a line for each field that has more to say. */
  explained(schema, leftOut = []) {
    const { oneOf } = this.resolve(schema);
    if (oneOf) return this.#explainedUnion(oneOf, leftOut);

    const bare = [];
    const lines = [];
    for (const { name, label, field } of this.#fieldsOf(schema)) {
      if (leftOut.includes(name)) continue;
      const head = label + this.#contentOf(field);
      if (field.description) lines.push(`${head}: ${field.description}`);
      else bare.push(head);
      lines.push(...this.#notesInside(name, field));
    }
    return [bare.join(', '), ...lines].filter(Boolean).join('<br>');
  }

  /** Each member is headed by its tag. A field that an earlier member has too is only named. */
  #explainedUnion(members, leftOut) {
    const seen = new Set();
    const parts = members.map((member) => {
      const fields = this.#fieldsOf(member).filter(({ name }) => !leftOut.includes(name));
      const tag = fields.find(({ field }) => 'const' in field);
      const repeated = fields.filter((each) => seen.has(JSON.stringify(each)));
      for (const each of fields) seen.add(JSON.stringify(each));
      return [
        `**With ${code(tag.name)} ${code(tag.field.const)}:**`,
        repeated.map(({ label }) => label).join(', '),
        this.explained(member, [...leftOut, tag.name, ...repeated.map(({ name }) => name)]),
      ];
    });
    return parts.flat().filter(Boolean).join('<br>');
  }

  #fieldsOf(schema) {
    const { properties = {}, required = [] } = this.resolve(schema);
    return Object.entries(properties).map(([name, field]) => ({
      name,
      label: code(required.includes(name) ? name : `${name}?`),
      field: this.resolve(field),
    }));
  }

  /** The values that a field can take, or the names of the fields inside it. */
  #contentOf(field) {
    const inner = this.#innerOf(field);
    const values = 'const' in inner ? [inner.const] : inner.enum;
    if (values?.length <= MOST_VALUES) return ` (${values.map(code).join(', ')})`;
    if (!inner.properties) return '';
    return field.items ? ` [{${this.names(inner)}}]` : ` {${this.names(inner)}}`;
  }

  /** A line for each field one level down that has a description or a choice of values. */
  #notesInside(parent, outer) {
    return this.#fieldsOf(this.#innerOf(outer))
      .filter(({ field }) => field.description || this.#innerOf(field).enum)
      .map(({ name, field }) =>
        [code(`${parent}.${name}`) + this.#contentOf(field), field.description]
          .filter(Boolean)
          .join(': '),
      );
  }

  /** What a list holds, or what a field is when it is not null. */
  #innerOf(field) {
    return this.resolve(field.items ?? field.anyOf?.[0] ?? field);
  }
}
