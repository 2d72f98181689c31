/** The course's letter for some of the handout's. */
export type Letters = Readonly<Record<string, string>>;

/** A switch that changes a game's rules. It is off unless the player, the round or the course turns it on. */
export interface GameOption<Name extends string = string> {
  /** The field in messages and scenarios, in camelCase. The flag is the same words in kebab-case. */
  readonly name: Name;
  /** The text beside its checkbox. */
  readonly label: string;
  /** The text beside its flag in `--help`. */
  readonly help: string;
}

/** An option that is a whole number. */
export interface NumberOption<Name extends string = string> extends GameOption<Name> {
  readonly usual: number;
  readonly least: number;
  readonly most: number;
}

/** Each of a ruleset's options by name. A number that is left out is the usual one. */
export type Chosen = Readonly<Partial<Record<string, unknown>>>;

export interface GameOptions {
  /** How many of the level's floors are played. */
  readonly floors: number;
  readonly letters?: Letters | undefined;
  readonly [name: string]: number | boolean | Letters | undefined;
}

export function isOn(options: Chosen, { name }: GameOption): boolean {
  return Boolean(options[name]);
}

export function numberOf(options: Chosen, { name, usual }: NumberOption): number {
  const value = options[name];
  return typeof value === 'number' ? value : usual;
}

export function whyOutOfRange({ least, most }: NumberOption, value: unknown): string | undefined {
  const isFit =
    typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;
  return isFit ? undefined : `must be a whole number from ${least} to ${most}`;
}
