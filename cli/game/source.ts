// Turns the text of a game.js into a module that needs no file and no package, wherever it runs.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { RulesFault } from '@mazecast/shared/engine/ruleset';
import { FIRST_OWN_VERSION, moduleWith } from '@mazecast/shared/games/game-set';
import type { Findings } from '@mazecast/shared/own/game';
import * as helpers from '@mazecast/shared/own/helpers';
import { HELPERS } from '@mazecast/shared/own/load';

const OWN_IMPORT =
  /^[ \t]*import\s*(?:\{([^}]*)\}|\*\s*as\s+(\w+))\s*from\s*['"]mazecast\/game['"];?/gm;
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"/g;
const IMPURE =
  /\bMath\s*\.\s*random\b|\bDate\s*\.\s*now\b|\bnew\s+Date\b|\bperformance\s*\.\s*now\b|\bcrypto\s*\./;

const lineAt = (text: string, at: number): number => text.slice(0, at).split('\n').length;
const blanked = (text: string): string => text.replace(/[^\n]/g, ' ');

export class GameSource {
  /** Playing would not show a draw that lies deep in the game. */
  readonly hasChance: boolean;
  private readonly code: string;

  /** It throws for a mistake that the text alone shows. */
  constructor(private readonly text: string) {
    this.code = text.replace(
      OWN_IMPORT,
      (whole: string, names: string | undefined, all: string | undefined) => {
        const wanted = (names ?? '')
          .replace(COMMENT_OR_STRING, '')
          .split(',')
          .map((name) => name.trim())
          .filter(Boolean);
        const stranger = wanted
          .map((name) => name.replace(/\s.*/s, ''))
          .find((name) => !(name in helpers));
        if (stranger)
          throw new RulesFault(
            `"mazecast/game" has no "${stranger}". It has: ${Object.keys(helpers).join(', ')}.`,
          );
        // Its lines keep their numbers.
        return `const ${all ?? `{ ${wanted.join().replace(/\s+as\s+/g, ': ')} }`} = globalThis.${HELPERS};${whole.replace(/[^\n]/g, '')}`;
      },
    );
    const bare = this.code.replace(COMMENT_OR_STRING, blanked);
    const [impure, other] = [IMPURE.exec(bare), /\b(import|require)\b/.exec(bare)];
    this.hasChance = /\b(pick|below)\s*\(/.test(bare);
    if (impure)
      throw new RulesFault(
        `It uses ${impure[0].replace(/\.$/, '')}, on line ${lineAt(bare, impure.index)}. The dice must be a game's only chance, so use dice.below or pick.`,
      );
    if (other)
      throw new RulesFault(
        `It imports something, on line ${lineAt(bare, other.index)}. A game is one file, and imports only from "mazecast/game".`,
      );
  }

  /** Any change to the text gives another, but for its line ends and the blanks before them. */
  get version(): number {
    return (
      FIRST_OWN_VERSION +
      (createHash('sha256')
        .update(this.text.replace(/[ \t\r]*\n/g, '\n').trim())
        .digest()
        .readUInt32BE() %
        FIRST_OWN_VERSION)
    );
  }

  moduleUrl(findings?: Findings): string {
    const added = findings ? `export const mazecastFindings = ${JSON.stringify(findings)};` : '';
    return moduleWith(`${this.code}\n${added}\n//# sourceURL=game.js`);
  }

  /** The error of an import does not say where a mistake of syntax is. */
  lineOfSyntaxError(): string | undefined {
    const { stderr } = spawnSync(process.execPath, ['--input-type=module', '--check'], {
      input: this.code,
      encoding: 'utf8',
    });
    return /^\[stdin\]:(\d+)/m.exec(stderr)?.[1];
  }
}
