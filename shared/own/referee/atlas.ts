import type { Rows } from '../../engine/grid.js';
import type { Chosen } from '../../engine/options.js';
import type { Rules } from '../rules.js';
import { findWays, type Way } from '../ways.js';

export interface Route extends Way {
  readonly level: Rows;
  /** The names of the traits for which it was chosen. */
  readonly wanted: readonly string[];
}

const MOST_STEPS = 120_000;
/** Once each kind has a way, the search goes on this far, for ways with other traits. */
const LEAST_STEPS = 20_000;
const MOST_ROUTES = 10;

/** The ways from the start of each of a game's levels. They are sought when they are first wanted. */
export class Atlas {
  private found: Route[] | undefined;

  constructor(
    readonly rules: Rules,
    readonly levels: readonly Rows[],
    private readonly options: Chosen,
  ) {}

  get kinds(): string[] {
    const { events, refusals } = this.rules.game;
    return Object.keys({ ...events, ...refusals });
  }

  /** The shortest, and then a few that have as many different traits as can be. */
  routesTo(kind: string): Route[] {
    this.found ??= this.search().sort((a, b) => a.moves.length - b.moves.length);
    const all = this.found.filter((route) => route.kind === kind);
    const open = traitsWorthTrying(all);
    const gainOf = ({ traits }: Route): string[] =>
      Object.keys(traits).filter((name) => open.has(`${name} ${traits[name] ?? ''}`));
    const chosen: Route[] = [];
    for (let next = all[0]; next && chosen.length < MOST_ROUTES;) {
      const wanted = gainOf(next);
      if (wanted.length === 0) break;
      for (const name of wanted) open.delete(`${name} ${next.traits[name] ?? ''}`);
      chosen.push({ ...next, wanted: chosen.length === 0 ? [] : wanted });
      next = all.reduce((best, each) => (gainOf(each).length > gainOf(best).length ? each : best));
    }
    return chosen;
  }

  /** A kind that one level has is not sought for long on the others. */
  private search(): Route[] {
    const { rules, options } = this;
    const missing = new Set(this.kinds);
    const share = 1 / Math.sqrt(this.levels.length);
    return this.levels.flatMap((level) => {
      const isEnough = (ways: readonly Way[], spent: number): boolean => {
        for (const { kind } of ways) missing.delete(kind);
        return missing.size === 0 && spent > LEAST_STEPS * share;
      };
      const ways = findWays(rules, rules.start(level, options), MOST_STEPS * share, isEnough);
      return ways.map((way) => ({ ...way, level, wanted: [] }));
    });
  }
}

/** Of a number, only the least and the greatest, since that is where programs go wrong. */
function traitsWorthTrying(ways: readonly Way[]): Set<string> {
  const all = ways.flatMap(({ traits }) => Object.entries(traits));
  const byName = new Map(all.map(([name]) => [name, [] as (number | string)[]]));
  for (const [name, value] of all) byName.get(name)?.push(value);
  return new Set(
    [...byName].flatMap(([name, values]) => {
      const numbers = values.filter((value) => typeof value === 'number');
      const worth =
        numbers.length === values.length ? [Math.min(...numbers), Math.max(...numbers)] : values;
      return worth.map((value) => `${name} ${value}`);
    }),
  );
}
