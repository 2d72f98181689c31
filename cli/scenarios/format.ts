import { LineCounter, parseAllDocuments, type Document } from 'yaml';
import * as z from 'zod';
import { plainYaml } from '@mazecast/shared/basics/text';
import { STATUSES } from '@mazecast/shared/engine/scene';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { optionFields } from '@mazecast/shared/games/options';
import { ERROR_CODES } from '@mazecast/shared/protocol/errors';
import { describeIssues } from '@mazecast/shared/protocol/fields';
import { Failure } from '../failure.js';

// Every value is read as text, so that `seed: 007` and `keys: n` stay as they were typed.
const number = z
  .string('expected a whole number')
  .regex(/^\d+$/, 'expected a whole number')
  .transform(Number);
const texts = z.union(
  [z.string().transform((text) => [text]), z.array(z.string())],
  'expected a text, or a list of them',
);

const square = z.strictObject(
  { row: number, col: number },
  {
    error: ({ code }) =>
      code === 'invalid_type' ? 'expected a square, such as { row: 1, col: 2 }' : undefined,
  },
);

/** Most drawings begin with a wall, so the usual cause of an empty one is that it was read as a comment. */
const emptyDrawing = (field: string): string =>
  `is empty. A "#" starts a comment, so write "${field}: |" and indent the rows below it, or put a single row in quotes`;

const step = z
  .strictObject({
    keys: z
      .string()
      .transform((keys) => keys.replace(/\s/g, ''))
      .default(''),
    error: z.enum(ERROR_CODES, 'expected an error code, such as blocked').optional(),
    board: z.string().regex(/\S/, emptyDrawing('board')).optional(),
    status: z.enum(STATUSES).optional(),
    turn: number.optional(),
    player: square.optional(),
    inventory: z
      .record(z.string(), number, 'expected counts, such as { keys: 1 }')
      .refine(
        (counts) => Object.keys(counts).length > 0,
        'names no item, so it would check nothing',
      )
      .optional(),
    legal: texts
      .transform(
        (keys) =>
          keys
            .join('')
            .toLowerCase()
            .match(/[^\s,]/gu) ?? [],
      )
      .optional(),
    info: texts.optional(),
    events: texts.optional(),
  })
  .refine(
    ({ keys, error }) => error === undefined || keys !== '',
    '"error" needs a key to be refused',
  );

const scenario = (gameSet: GameSet) =>
  z
    .strictObject({
      name: z.string().optional(),
      level: z.string().optional(),
      draw: texts
        .refine((floors) => floors.every((floor) => /\S/.test(floor)), emptyDrawing('draw'))
        .optional(),
      seed: z.string().default('test'),
      floors: number.optional(),
      ...optionFields(gameSet, z.stringbool().optional(), number.optional()),
      letters: z.record(z.string(), z.string()).optional(),
      position: z
        .strictObject({
          player: square,
          monsters: z.array(square),
          inventory: z.record(z.string(), number).default({}),
        })
        .optional(),
      steps: z.array(step).min(1, 'needs at least one step'),
    })
    .refine(
      ({ level, draw }) => (level === undefined) !== (draw === undefined),
      'Give either "level" or "draw"',
    );

export type Step = z.infer<typeof step> & { readonly line: number };
export type Scenario = Omit<z.infer<ReturnType<typeof scenario>>, 'steps'> & {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly steps: readonly Step[];
};

/** A file holds one scenario, or several with `---` between them. */
export function parseScenarios(gameSet: GameSet, file: string, text: string): Scenario[] {
  const schema = scenario(gameSet);
  const lineCounter = new LineCounter();
  const lineOf = (document: Document, path: readonly PropertyKey[]): number => {
    const { range } = (document.getIn(path, true) ?? {}) as { range?: [number] };
    return range || path.length === 0
      ? lineCounter.linePos(range?.[0] ?? 0).line
      : lineOf(document, path.slice(0, -1));
  };

  const scenarios = parseAllDocuments(plainYaml(text), {
    schema: 'failsafe',
    lineCounter,
    prettyErrors: false,
  }).flatMap((document) => {
    const [fault] = document.errors;
    if (fault)
      throw new Failure(
        `${file}:${lineCounter.linePos(fault.pos[0]).line}: ${fault.message}.${fault.code === 'BLOCK_AS_IMPLICIT_KEY' ? ' Put quotes around a text that holds ": ".' : ''}`,
      );
    const content = contentOf(file, document);
    if (content === null || content === '') return [];
    const parsed = schema.safeParse(content);
    if (!parsed.success) {
      const [issue] = parsed.error.issues;
      const misspelt = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
      const line = lineOf(document, [...(issue?.path ?? []), ...misspelt]);
      throw new Failure(`${file}:${line}: ${describeIssues(parsed.error)}`);
    }
    const steps = parsed.data.steps.map((each, index) => ({
      ...each,
      line: lineOf(document, ['steps', index]),
    }));
    const line = lineOf(document, []);
    return {
      ...parsed.data,
      name: parsed.data.name ?? `the scenario at line ${line}`,
      file,
      line,
      steps,
    };
  });
  if (scenarios.length === 0) throw new Failure(`${file}: There is no scenario in this file.`);
  return scenarios;
}

function contentOf(file: string, document: Document): unknown {
  try {
    return document.toJS();
  } catch (error) {
    // The library throws on an alias that is undefined or that multiplies without end.
    throw new Failure(`${file}: ${String(error)}`);
  }
}
