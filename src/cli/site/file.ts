// What site.json may say.

import * as v from "valibot";
import { SITE_FILE } from "../../wire/site.ts";
import { Failure } from "../failure.ts";
import { readJsonFile } from "../json-file.ts";

const DIRECTIVES = [
  "script-src",
  "style-src",
  "img-src",
  "media-src",
  "font-src",
  "connect-src",
  "worker-src",
  "frame-src",
  "manifest-src",
  "form-action",
] as const;
const COLORS = [
  "background",
  "panel",
  "line",
  "text",
  "faint",
  "accent",
  "good",
  "danger",
] as const;

/** A quoted keyword or hash, a scheme, or a host with or without a scheme, a port and a path. */
const SOURCE = /^('[\w+/=-]+'|[a-z]+:|([a-z]+:\/\/)?[\w*.-]+(:(\d+|\*))?(\/[\w./%~@+=-]*)?)$/i;
/** A browser would take one of these, without its quotes, for a host's name. */
const KEYWORD = /^(self|none|strict-dynamic|(wasm-)?unsafe-[\w-]+|(nonce|sha\d+)-[^.]*)$/i;
const ADDRESS = /^(https?:\/\/[^/\s@?#*]+|(?=\/))(\/[\w~-][\w.~-]*)*\/?$/i;

const must =
  (be: string) =>
  (issue: v.BaseIssue<unknown>): string =>
    `must be ${be}, not ${JSON.stringify(issue.input)}`;

/** Any of the keys may be left out, and an unknown one is named. */
function record<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, Partial<v.InferOutput<v.ObjectSchema<Entries, undefined>>>> {
  const known = `is not a known key; the keys are ${Object.keys(entries).join(", ")}`;
  const isObject = (it: unknown): boolean => it?.constructor === Object;
  return v.pipe(
    v.custom(isObject, must("an object")),
    v.partial(v.strictObject(entries, known)),
  ) as never;
}

function each<Key extends string, Schema>(
  keys: readonly Key[],
  schema: Schema,
): Record<Key, Schema> {
  return Object.fromEntries(keys.map((key) => [key, schema])) as Record<Key, Schema>;
}

const text = (most: number): v.GenericSchema<string> =>
  v.pipe(
    v.string(must("text")),
    v.trim(),
    v.nonEmpty("is empty; leave it out instead"),
    v.regex(/^\P{Cc}*$/u, must("one line of plain text")),
    v.maxLength(most, `may be at most ${most} characters`),
  );
const flag = v.boolean(must("true or false"));
const color = v.pipe(
  text(100),
  v.regex(/^#([\da-f]{3}){1,2}$/i, must('a colour such as "#1a2b3c"')),
);
const source = v.pipe(
  text(500),
  v.regex(SOURCE, must('one source, such as "https://example.com" or "blob:"')),
  v.check(
    (it) => !KEYWORD.test(it),
    ({ input }) => `needs single quotes inside the double ones: "'${input}'"`,
  ),
);
const address = v.pipe(
  text(500),
  v.check(
    (it) => ADDRESS.test(it) && URL.canParse(it, "https://example.com"),
    must('a path such as "/play", or a whole address such as "https://example.com/play"'),
  ),
);

const schema = record({
  name: text(60),
  description: text(300),
  address,
  logo: text(500),
  icon: text(500),
  image: text(500),
  colors: record(each(COLORS, color)),
  buddies: flag,
  chat: flag,
  newRooms: flag,
  csp: record(each(DIRECTIVES, v.array(source, must("a list of sources")))),
});

export type SiteFile = v.InferOutput<typeof schema>;

export function siteFailure(key: string, problem: string): Failure {
  return new Failure(`${SITE_FILE}: ${key} ${problem}.`);
}

export function readSiteFile(project: string): SiteFile | undefined {
  const json = readJsonFile(project, SITE_FILE);
  if (json === undefined) return undefined;
  const { success, output, issues } = v.safeParse(schema, json, { abortEarly: true });
  if (success) {
    if (output.logo && !output.name)
      throw siteFailure("logo", "needs a name, for those who cannot see it");
    return output;
  }
  const key = v.getDotPath(issues[0]) ?? "the file";
  const framing = "cannot be set here: list those sites in ALLOWED_ORIGINS";
  throw siteFailure(key, key === "csp.frame-ancestors" ? framing : issues[0].message);
}
