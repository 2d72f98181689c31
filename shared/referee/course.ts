import { parse } from 'yaml';
import * as z from 'zod';
import { causeOf } from '../basics/errors.js';
import { accept, refuse, type Result } from '../basics/result.js';
import { plainYaml } from '../basics/text.js';
import { whyBadLetters, type Edition } from '../engine/edition.js';
import type { Guide } from '../engine/guide.js';
import { whyOutOfRange } from '../engine/options.js';
import type { Referee, RubricItem } from './referee.js';
import { demandsOf } from './rubric.js';

/** What an instructor has decided for a whole course. */
export interface Course extends Edition {
  readonly build?: string | undefined;
  readonly run?: string | undefined;
  readonly skip: readonly string[];
  readonly points: Readonly<Partial<Record<string, number>>>;
  readonly faults: readonly string[];
  readonly rubric?: readonly RubricItem[] | undefined;
}

export const NO_COURSE: Course = { rules: {}, letters: {}, skip: [], points: {}, faults: [] };
const MOST_FAULTS_LISTED = 10;
const MOST_ITEMS = 40;
const NO_POINTS = 'Give a number, 0 or more.';
const NO_COMMAND = 'Give a command, in quotes if it begins with a bracket.';

/** What an editor or a keyboard has done to a line of `settings`. In a comment, it does no harm. */
function editorFaultIn(settings: string): string | undefined {
  const lineWith = (pattern: RegExp): string | undefined =>
    settings
      .split('\n')
      .find((line) => pattern.test(line))
      ?.slice(0, 80);
  const [unreadable, curly] = [lineWith(/\ufffd/), lineWith(/^[“”„‘’].*[“”‘’]$/)];
  const wide = lineWith(/^[\w\s{[-]+[：，]/);
  if (unreadable !== undefined)
    return `is not saved as UTF-8, so "${unreadable}" cannot be read. The character may be an accent, or a no-break space. Save the file as UTF-8.`;
  if (curly !== undefined)
    return `has curly quotes in ${curly}. Type straight ones, in an editor that leaves them so.`;
  return wide && `has a full-width colon or comma in "${wide}". Type a plain one.`;
}

/** `file` is what the messages call the text. */
export function parseCourse(
  text: string,
  referee: Referee,
  file: string,
): Result<Course, 'bad-course'> {
  const plain = plainYaml(text);
  let value: unknown;
  try {
    value = parse(plain, { logLevel: 'error' }) ?? {};
  } catch (error) {
    const yamlFault = `is not valid YAML: ${causeOf(error).replaceAll('\t', ' ')}`;
    const fault = editorFaultIn(plain.replace(/(^|\s)#.*/g, '')) ?? yamlFault;
    return refuse('bad-course', `${file} ${fault}`);
  }
  const fault = editorFaultIn(JSON.stringify(value).replaceAll('"', '\n'));
  if (fault !== undefined) return refuse('bad-course', `${file} ${fault}`);
  const tiles = new Map(
    referee.ruleset.guide.tiles
      .filter(({ kind }) => kind !== 'wall')
      .map(({ name, symbols }) => [name, symbols.charAt(0)]),
  );
  const parsed = schemaFor(referee, [...tiles.keys()]).safeParse(value);
  if (!parsed.success) {
    const faults = parsed.error.issues
      .slice(0, MOST_FAULTS_LISTED)
      .map(({ path, message }) =>
        [file, ...path.slice(0, 2).filter((part) => typeof part === 'string'), message].join(': '),
      );
    return refuse('bad-course', faults.join('\n'));
  }
  const letters = Object.fromEntries(
    Object.entries(parsed.data.letters).map(([name, own]) => [tiles.get(name) ?? '', own]),
  );
  if (parsed.data.rubric && Object.keys(parsed.data.points).length > 0)
    return refuse(
      'bad-course',
      `${file}: points: The rubric gives the points. Leave one of the two out.`,
    );
  if (referee.rules.every(({ id }) => parsed.data.skip.includes(id)))
    return refuse('bad-course', `${file}: skip: That is every rule. Leave at least one to check.`);
  const { guide, format } = referee.ruleset;
  const clash = whyBadLetters(guide, format.walls, letters);
  return clash
    ? refuse('bad-course', `${file}: letters: ${clash}`)
    : accept({ ...parsed.data, letters });
}

function schemaFor(referee: Referee, tileNames: readonly string[]) {
  const { rules, variants, table } = referee;
  const oneOf = (what: string, names: readonly string[]) =>
    z.string({ error: `Give the name of a ${what}.` }).refine((name) => names.includes(name), {
      error: ({ input }) =>
        `"${String(input)}" is no ${what} of this game. They are: ${names.join(', ')}.`,
    });
  const keyedBy = <Value>(key: z.ZodType<string>, value: z.ZodType<Value>, example: string) =>
    z
      .record(z.string(), value, { error: `Give names with their values, as in ${example}.` })
      .superRefine((record, context) => {
        for (const name of Object.keys(record))
          for (const { message } of key.safeParse(name).error?.issues ?? [])
            context.addIssue({ code: 'custom', message });
      })
      .default({});
  const rule = oneOf(
    'rule',
    rules.map(({ id }) => id),
  );
  const ruleOrCheck = oneOf(
    'rule',
    demandsOf(referee).map(({ id }) => id),
  );
  const listLike = (item = '') => ({ error: `Give a list in brackets, as in [${item}].` });
  const command = z.string({ error: NO_COMMAND }).min(1, NO_COMMAND).optional();
  const example = `{ name: Moving, points: 5, rules: [${referee.movesRule}] }`;
  const item = z.strictObject(
    {
      name: z
        .string({ error: 'Give each item a name.' })
        .trim()
        .min(1, 'Give each item a name.')
        .max(60, "An item's name may have 60 characters."),
      points: z.number({ error: "Give each item's points, as a number." }).min(0, NO_POINTS),
      rules: z.array(ruleOrCheck, listLike(rules[0]?.id)).default([]),
    },
    { error: `An item has a name, its points, and perhaps rules, as in ${example}.` },
  );
  const items = z
    .array(item, {
      error: `Give ${table ? '"handout", or ' : ''}a list of items, as in [${example}].${table ? '' : " This game's handout has no table."}`,
    })
    .min(1, 'Give at least one item.')
    .max(MOST_ITEMS, `Give at most ${MOST_ITEMS} items.`)
    .refine(
      (all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length,
      'Give each item a name of its own.',
    );
  const fields = {
    build: command,
    run: command,
    rules: optionsSchema(referee.ruleset.guide),
    letters: keyedBy(
      oneOf('piece', tileNames),
      z.string({ error: 'Give one character, in quotes.' }).regex(/^\S$/, 'Give one character.'),
      `{ ${tileNames[0] ?? ''}: "@" }`,
    ),
    skip: z.array(rule, listLike(rules[0]?.id)).default([]),
    points: keyedBy(
      rule,
      z.number({ error: NO_POINTS }).min(0, NO_POINTS),
      `{ ${rules[0]?.id ?? ''}: 2 }`,
    ),
    rubric: z.preprocess(
      (value) => (table && value === 'handout' ? table : value),
      items.optional(),
    ),
    faults: z
      .array(oneOf('variant', Object.keys(variants)), listLike(Object.keys(variants)[0]))
      .default([]),
  };
  return z.strictObject(fields, {
    error: ({ code, input }) =>
      `${code === 'unrecognized_keys' ? `"${Object.keys(input as object).find((name) => !(name in fields)) ?? ''}" is no setting. ` : ''}A course file may set: ${Object.keys(fields).join(', ')}.`,
  });
}

function optionsSchema({ title, options = [], numbers = [] }: Guide) {
  const names = [...options, ...numbers].map(({ name }) => name);
  const faultIn = (name: string, value: unknown): string | undefined => {
    const number = numbers.find((each) => each.name === name);
    const range = number && whyOutOfRange(number, value);
    if (number)
      return (
        range &&
        `"${name}" ${range}${/^"\d+"$/.test(JSON.stringify(value)) ? ', with no quotes' : ''}.`
      );
    if (names.includes(name))
      return typeof value === 'boolean' ? undefined : `"${name}" must be true or false.`;
    return `"${name}" is no option of ${title}. ${names.length > 0 ? `They are: ${names.join(', ')}.` : 'It has none.'}`;
  };
  return z
    .record(z.string(), z.unknown(), {
      error: 'Give options with their values, as in { diagonal: true }.',
    })
    .superRefine((record, context) => {
      for (const message of Object.entries(record).flatMap((entry) => faultIn(...entry) ?? []))
        context.addIssue({ code: 'custom', message });
    })
    .transform((record) => record as Edition['rules'])
    .default({});
}

/** Undefined for a course that plays the handout's game. */
export function editionOf({ rules, letters }: Course): Edition | undefined {
  return Object.keys({ ...rules, ...letters }).length > 0 ? { rules, letters } : undefined;
}

/** What of a course file can change a verdict. Points and a rubric cannot. */
export function termsOf({ build, run, rules, letters, skip, faults }: Course): string {
  return JSON.stringify([
    build,
    run,
    Object.entries(letters).sort(),
    skip.toSorted(),
    faults.toSorted(),
    ...Object.entries(rules).sort(),
  ]);
}
