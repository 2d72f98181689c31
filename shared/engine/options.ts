/** A switch that changes a game's rules. It is off unless the player or the round turns it on. */
export interface GameOption<Name extends string = string> {
  /** The field in messages and scenarios, in camelCase. The flag is the same words in kebab-case. */
  readonly name: Name;
  /** The text beside its checkbox. */
  readonly label: string;
  /** The text beside its flag in `--help`. */
  readonly help: string;
}

/** How many of the level's floors are played, and each of the ruleset's options by name. */
export interface GameOptions {
  readonly floors: number;
  readonly [name: string]: number | boolean | undefined;
}

export function isOn(options: GameOptions, { name }: GameOption): boolean {
  return Boolean(options[name]);
}
