import { existsSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { causeOf } from '@mazecast/server/basics/failures';
import type { Referee } from '@mazecast/shared/referee/bench';
import { Failure } from '../failure.js';
import { readText } from '../files.js';

export const COURSE_FILE = 'mazecast-course.yaml';

/** What an instructor has decided for a whole course. */
export interface Course {
  readonly file?: string;
  readonly build?: string | undefined;
  readonly run?: string | undefined;
  /** The course's letter for some of the handout's. */
  readonly letters: Readonly<Record<string, string>>;
  readonly skip: readonly string[];
  readonly points: Readonly<Partial<Record<string, number>>>;
  readonly faults: readonly string[];
}

const NO_COURSE: Course = { letters: {}, skip: [], points: {}, faults: [] };

/** The file that is named, or else the usual one in the current folder, if it is there. */
export async function findCourse(named: string | undefined, referee: Referee): Promise<Course> {
  const file = named ?? COURSE_FILE;
  if (named === undefined && !existsSync(file)) return NO_COURSE;
  const text = await readText(file);
  let value: unknown;
  try {
    value = parse(text) ?? {};
  } catch (error) {
    throw new Failure(`${file} is not valid YAML: ${causeOf(error)}`);
  }
  const tiles = new Map(
    referee.ruleset.guide.tiles
      .filter(({ kind }) => kind !== 'wall')
      .map(({ name, symbols }) => [name, symbols]),
  );
  const parsed = schemaFor(referee, [...tiles.keys()]).safeParse(value);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(
      ({ path, message }) => `${file}: ${[...path.slice(0, 2).map(String), message].join(': ')}`,
    );
    throw new Failure(faults.join('\n'));
  }
  const letters = Object.entries(parsed.data.letters).map(
    ([name, own]) => [tiles.get(name) ?? '', own] as const,
  );
  const used = [...tiles.values()].map((letter) => Object.fromEntries(letters)[letter] ?? letter);
  const twice = used.find((letter, index) => used.indexOf(letter) !== index);
  if (twice !== undefined)
    throw new Failure(`${file}: letters: "${twice}" would stand for two things.`);
  return { ...parsed.data, file, letters: Object.fromEntries(letters) };
}

function schemaFor({ rules, variants }: Referee, tileNames: readonly string[]) {
  const oneOf = (what: string, names: readonly string[]) =>
    z.string().refine((name) => names.includes(name), {
      error: ({ input }) =>
        `"${String(input)}" is no ${what} of this game. They are: ${names.join(', ')}.`,
    });
  const keyedBy = <Value>(key: z.ZodType<string>, value: z.ZodType<Value>) =>
    z
      .record(z.string(), value)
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
  const fields = {
    build: z.string().min(1).optional(),
    run: z.string().min(1).optional(),
    letters: keyedBy(
      oneOf('piece', tileNames),
      z.string({ error: 'Give one character, in quotes.' }).regex(/^\S$/, 'Give one character.'),
    ),
    skip: z.array(rule).default([]),
    points: keyedBy(rule, z.number().min(0)),
    faults: z.array(oneOf('variant', Object.keys(variants))).default([]),
  };
  return z.strictObject(fields, {
    error: ({ code, input }) =>
      `${code === 'unrecognized_keys' ? `"${Object.keys(input as object).find((name) => !(name in fields)) ?? ''}" is no setting. ` : ''}A course file may set: ${Object.keys(fields).join(', ')}.`,
  });
}
