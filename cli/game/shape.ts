// Checks that a game has its parts, and clashes with nothing.
import * as z from 'zod';
import { isSlipFor } from '@mazecast/shared/basics/text';
import { TILE_KINDS } from '@mazecast/shared/engine/guide';
import { RulesFault } from '@mazecast/shared/engine/ruleset';
import { TONES } from '@mazecast/shared/engine/scene';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { numbersOf, optionsOf } from '@mazecast/shared/games/options';
import type { Game } from '@mazecast/shared/own/game';
import { RULE } from '@mazecast/shared/own/referee/ids';

const MOST_KINDS = 40;
/** Messages, scenarios and commands have fields and flags of these names. */
const TAKEN =
  'type id action level seed floors letters name class position cast course after student carryOn requestId sharedSeed draw steps file line game games server json out pace count program strategy entrants strict handout odds help maxTurns moveTime minWinRate'.split(
    ' ',
  );

const words = z.string().trim().min(1, 'must not be empty').max(300);
const id = z
  .string()
  .regex(/^[a-z][a-z\d-]{0,29}$/, 'must be a word in small letters, such as "gem-taken"');
const code = z.custom((value) => typeof value === 'function', 'must be a function');
const kind = z.strictObject({ text: words, rule: words.optional() });

const shape = z.strictObject({
  id,
  title: words,
  goal: words,
  tiles: z.array(
    z.strictObject({
      symbols: z.string().regex(/^[!-~]+$/, 'must be ASCII characters, and no blank'),
      name: words,
      kind: z.enum([...TILE_KINDS, 'floor']),
    }),
  ),
  commands: z
    .array(
      z.strictObject({
        key: z.string().regex(/^[a-z\d]$/, 'must be one small letter or a digit'),
        name: words,
      }),
    )
    .optional(),
  options: z
    .array(
      z.strictObject({
        name: z
          .string()
          .regex(/^[a-z]+([A-Z][a-z]+)*$/, 'must be in camelCase, such as "batCount"'),
        label: words,
        usual: z.int('must be a whole number. Leave it out for a switch').optional(),
        least: z.int().min(0).optional(),
        most: z.int().optional(),
      }),
    )
    .optional(),
  events: z.record(id, kind.extend({ tone: z.enum(TONES).optional() })),
  refusals: z.record(id, kind).optional(),
  check: code.optional(),
  start: code,
  step: code,
  draw: code,
  info: code.optional(),
  progress: code.optional(),
});

export function checkShape(exported: unknown, others: GameSet): Game {
  if (typeof exported !== 'object' || exported === null)
    throw new RulesFault('It has no "export default { … }".');
  const { error } = shape.safeParse(exported, { reportInput: true });
  const faults = error
    ? error.issues.slice(0, 10).map(describe)
    : clashesIn(exported as Game, others);
  if (faults.length > 0) throw new RulesFault(faults.join('\n'));
  return exported as Game;
}

function describe(issue: z.core.$ZodIssue): string {
  const part = `"${issue.path.join('.')}"`;
  if (issue.code === 'unrecognized_keys') {
    const [stranger = ''] = issue.keys;
    const meant = Object.keys(shape.shape).find(
      (name) => issue.path.length === 0 && isSlipFor(stranger, name),
    );
    return `"${[...issue.path, stranger].join('.')}" is no part of a game.${meant ? ` Did you mean "${meant}"?` : ''}`;
  }
  if (issue.input === undefined) return `The part ${part} is missing.`;
  const { message } = (issue.code === 'invalid_key' ? issue.issues[0] : undefined) ?? issue;
  return `${part}: ${message.replace(/^Invalid (input|option): /, '')}.`;
}

function clashesIn(
  { id: own, tiles, commands = [], options = [], events, refusals = {} }: Game,
  others: GameSet,
): string[] {
  const twice = (names: readonly string[]): string[] => [
    ...new Set(names.filter((name, at) => names.indexOf(name) !== at)),
  ];
  const kinds = [...Object.keys(events), ...Object.keys(refusals)];
  const rival = others.findRuleset(own)?.guide.title;
  const isTaken = ({ name, usual }: (typeof options)[number]): boolean =>
    TAKEN.includes(name) ||
    (usual === undefined ? numbersOf : optionsOf)(others.rulesets).some(
      (other) => other.name === name,
    );
  return [
    ...((rival ?? ['bot', 'game'].includes(own))
      ? [`The id "${own}" is taken${rival ? ` by ${rival}` : ''}. Choose another.`]
      : []),
    ...(['player', 'wall'] as const).flatMap((wanted) =>
      tiles.some((tile) => tile.kind === wanted)
        ? []
        : `"tiles" needs one of the kind "${wanted}".`,
    ),
    ...twice(tiles.flatMap(({ symbols }) => Array.from(symbols))).map(
      (symbol) => `Two tiles have the symbol "${symbol}".`,
    ),
    ...twice(tiles.map(({ name }) => name)).map((name) => `Two tiles are called "${name}".`),
    ...twice([...Array.from('wasdq'), ...commands.map(({ key }) => key)]).map(
      (key) =>
        `The key "${key}" is taken. Every game has w, a, s, d and q, so "commands" lists only the others.`,
    ),
    ...twice([...Object.values(RULE), ...kinds]).map(
      (name) => `The id "${name}" is taken, by another event, a refusal or the referee.`,
    ),
    ...(kinds.length > MOST_KINDS ? [`A game may have ${MOST_KINDS} events and refusals.`] : []),
    ...[
      ...twice(options.map(({ name }) => name)),
      ...options.filter(isTaken).map(({ name }) => name),
    ].map((name) => `The option's name "${name}" is taken. Choose another.`),
    ...options
      .filter(
        ({ usual, least = 0, most = 1000 }) =>
          usual !== undefined && (usual < least || usual > most),
      )
      .map(({ name }) => `The option "${name}" has its "usual" outside its "least" and "most".`),
  ];
}
