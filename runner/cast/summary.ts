import { required, unwrap } from '@mazecast/shared/basics/result';
import { counted } from '@mazecast/shared/basics/text';
import { openCast, showStep, type CastStep } from '@mazecast/shared/engine/cast';
import { openGame, viewGame, type Game } from '@mazecast/shared/engine/game';
import type { Level } from '@mazecast/shared/engine/level';
import type { BrokenInTerminal } from '@mazecast/shared/protocol/terminals';
import { CastJudge, type CastTerms, type CastTurn } from '@mazecast/shared/referee/cast-judge';
import type { Referee } from '@mazecast/shared/referee/referee';

interface Standing {
  readonly cast: Game;
  readonly judge: CastJudge;
}

/** Judges the turns as the server does, so that the student gets the verdict with no network too. */
export class Summary {
  private current: Standing | undefined;
  private earlierTurns = 0;
  private unjudged = 0;
  private readonly broken = new Map<string, BrokenInTerminal>();

  constructor(
    private readonly referee: Referee,
    private readonly terms: CastTerms,
  ) {}

  get brokenRules(): BrokenInTerminal[] {
    return [...this.broken.values()];
  }

  begin(level: Level): void {
    this.earlierTurns += this.current?.cast.turn ?? 0;
    const floors = level.floors.length;
    const first = unwrap(openGame(this.referee.ruleset, { level, options: { floors }, seed: '' }));
    const judge = CastJudge.start(this.referee, level, floors, this.terms);
    this.current = { cast: openCast(first), judge };
  }

  /** True if the turn breaks a rule. */
  send(turn: CastTurn): boolean {
    const after = play(this.current, turn);
    if (!after) return false;
    const { step, cast } = after;
    if (step.key === null || (step.key !== undefined && this.current?.judge.mayLag))
      this.unjudged++;
    this.current = after;
    for (const each of step.broken ?? []) {
      const first = this.broken.get(each.rule) ?? {
        ...each,
        turn: cast.turn,
        times: 0,
        rows: viewGame(cast).rows,
      };
      this.broken.set(each.rule, { ...first, times: first.times + 1 });
    }
    return step.broken !== undefined;
  }

  wouldAccuse(turns: readonly CastTurn[]): boolean {
    let standing = this.current;
    return turns.some((turn) => {
      const after = play(standing, turn);
      standing = after ?? standing;
      return after?.step.broken !== undefined;
    });
  }

  lines(): string[] {
    if (this.unjudged === 0) return this.verdict();
    return [
      ...this.verdict(),
      `${counted(this.unjudged, 'turn')} could not be judged. It helps to type one key on each line.`,
    ];
  }

  private verdict(): string[] {
    const turns = counted(this.earlierTurns + (this.current?.cast.turn ?? 0), 'turn');
    if (this.broken.size === 0) return [`Your program broke no rule in ${turns}.`];
    const demands = new Map(this.referee.rules.map(({ id, demand }) => [id, demand]));
    return [
      `Your program broke ${counted(this.broken.size, 'rule')} in ${turns}:`,
      ...this.brokenRules.flatMap(({ rule, text, turn, times }) => [
        `  ${rule}: ${required(demands.get(rule), 'a rule')}`,
        `    Turn ${turn}: ${text}${times > 1 ? ` It broke the rule ${times} times in all.` : ''}`,
      ]),
    ];
  }
}

function play(
  before: Standing | undefined,
  turn: CastTurn,
): (Standing & { readonly step: CastStep }) | undefined {
  const judged = before?.judge.judge(before.cast, turn);
  if (!before || !judged?.ok) return undefined;
  const { step, next } = judged.value;
  return { cast: showStep(before.cast, step), judge: next, step };
}
