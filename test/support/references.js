/** A copy of an AsyncAPI or OpenAPI document, in which each named schema stands where it is used. */
export function withoutReferences(document) {
  const expand = (_key, value) => {
    const [, name] = /^#\/components\/schemas\/(.+)/.exec(value?.$ref) ?? [];
    if (name === undefined) return value;
    if (!document.components.schemas[name]) throw new Error(`There is no schema called ${name}.`);
    return document.components.schemas[name];
  };
  return JSON.parse(JSON.stringify(document, expand));
}
