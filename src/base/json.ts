import * as v from "valibot";

/**
 * Parses and checks JSON that came from outside, or throws the error that `refuse` makes. That is
 * given the first thing that does not fit the schema, or nothing if the text is not JSON at all.
 */
export function parseJson<T>(
  text: string,
  schema: v.GenericSchema<unknown, T>,
  refuse: (misfit?: { readonly path: string | null; readonly message: string }) => Error,
): T {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw refuse();
  }
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw refuse({ path: v.getDotPath(issue), message: issue.message });
}
