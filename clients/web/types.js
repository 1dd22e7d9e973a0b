// The protocol's TypeScript types, made from its JSON Schema.

import { compile } from "json-schema-to-typescript";

/**
 * @param {string} text The schema.
 * @returns {Promise<string>} Declarations, with `Methods` for each method's parameters and result.
 */
export function declarations(text) {
  // The compiler knows tuples only by their older spelling, and misreads keys beside a reference.
  const { $defs } = JSON.parse(text, (_, value) => {
    if (value?.$ref) {
      const { $ref, ...more } = value;
      return more.properties ? { allOf: [{ $ref }, more] } : { $ref };
    }
    return value?.prefixItems ? { ...value, items: value.prefixItems } : value;
  });
  /** @param {Record<string, object>} properties */
  const object = (properties) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
  });
  const results = $defs.Response.properties.result.anyOf;
  /** @type {{ properties: { method: { const: string }, params: object } }[]} */
  const calls = $defs.Request.oneOf;
  const methods = calls.map(({ properties: { method, params } }, nth) => [
    method.const,
    object({ params, result: results[nth] }),
  ]);
  return compile({ ...object(Object.fromEntries(methods)), type: "object", $defs }, "Methods", {
    additionalProperties: false,
    bannerComment: "// Made from the protocol's JSON Schema.",
  });
}
