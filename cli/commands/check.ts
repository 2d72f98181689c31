import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { asJson, counted } from '@mazecast/shared/basics/text';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { checkLevel, holdToHandout } from '@mazecast/shared/games/levels';
import { whyBadEditions, type OptionChoices } from '@mazecast/shared/games/options';
import { winChanceOf } from '@mazecast/shared/games/playing';
import { FOLDER_PROBLEMS } from '@mazecast/shared/levels/choose-level';
import { folderOf } from '@mazecast/shared/levels/paths';
import type { Problem } from '@mazecast/shared/levels/problem';
import { describeReport } from '@mazecast/shared/levels/report';
import { percent } from '@mazecast/shared/odds/chance';
import type { LevelReport } from '@mazecast/shared/protocol/bodies';
import { Failure, REFUSED, WRONG_USAGE } from '../failure.js';
import { withWildcards } from '../files.js';
import {
  choicesFor,
  levelsOfGameAt,
  pathOfLevel,
  readNamedLevel,
  refuseGameFolder,
} from '../levels.js';
import { printProblems } from '../terminal/problems.js';
import { say } from '../terminal/text.js';

interface Flags extends OptionChoices {
  readonly json?: boolean;
  readonly strict?: boolean;
  readonly handout?: boolean;
  readonly odds?: boolean;
}

export async function run(games: GameSet, paths: string[], flags: Flags): Promise<void> {
  const gameSet = withFlags(games, flags);
  const reports: (LevelReport & { path: string })[] = [];
  for (const path of withWildcards(paths).flatMap(
    (each) => levelsOfGameAt(gameSet, each) ?? each,
  )) {
    const asRead = await readNamedLevel(gameSet, path);
    if (!asRead.level && !flags.json && paths.length === 1) refuseGameFolder(path);
    const reading = flags.handout ? holdToHandout(gameSet, asRead) : asRead;
    const found = checkLevel(gameSet, reading);
    const { level } = reading;
    const odds =
      flags.odds && level && gameSet.rulesetOf(level).odds
        ? winChanceOf(gameSet, level, choicesFor(gameSet, { ...flags, letters: {} }, level))
        : undefined;
    const report = {
      path,
      ...found,
      ok: found.ok && !((flags.strict ?? flags.handout) && found.warnings.length > 0),
      ...(odds && { winChance: odds.ok ? odds.value : null }),
    };
    reports.push(report);
    if (flags.json) continue;
    print(gameSet, path, report, folderOf(reading.boards[0]?.file ?? ''));
    if (odds)
      say(
        `${path}: ${odds.ok ? `perfect play wins ${percent(odds.value)} of games.` : odds.message}`,
      );
  }
  const failed = reports.filter(({ ok }) => !ok).length;
  if (flags.json) process.stdout.write(`${asJson(reports.length === 1 ? reports[0] : reports)}\n`);
  else if (reports.length > 1)
    say(
      `${counted(reports.length, 'level')}: ${reports.length - failed} passed, ${failed} refused`,
    );
  if (failed > 0) process.exitCode = REFUSED;
}

/** A flag holds for the games that have its option, since the paths may be of several. */
function withFlags(gameSet: GameSet, flags: Flags): GameSet {
  const editions = Object.fromEntries(
    gameSet.rulesets.map(({ id, guide: { options = [], numbers = [] } }) => {
      const { rules = {}, letters = {} } = gameSet.editions[id] ?? {};
      const given = Object.entries(flags).filter(([flag]) =>
        [...options, ...numbers].some(({ name }) => name === flag),
      );
      return [id, { rules: { ...rules, ...Object.fromEntries(given) }, letters }];
    }),
  );
  const fault = whyBadEditions(gameSet, editions);
  if (fault) throw new Failure(fault, WRONG_USAGE);
  return gameSet.withEditions(editions);
}

/** `folder` is where in `path` the level was found. */
function print(gameSet: GameSet, path: string, report: LevelReport, folder: string): void {
  const { ok, errors, warnings, floors } = report;
  const onDisk = pathOfLevel(gameSet, path);
  const isFolder = existsSync(onDisk) && statSync(onDisk).isDirectory();
  const located = (problem: Problem): Problem => {
    // A zip has files inside it too.
    const isInside = isFolder
      ? !FOLDER_PROBLEMS.includes(problem.code)
      : problem.file !== basename(path);
    return { ...problem, file: isInside ? join(path, problem.file) : path };
  };
  printProblems(errors.map(located), warnings.map(located));

  const counts = [
    ...(errors.length > 0 ? [counted(errors.length, 'error')] : []),
    ...(warnings.length > 0 ? [counted(warnings.length, 'warning')] : []),
  ];
  const verdict = `${ok ? 'ok' : 'refused'}${counts.length > 0 ? `, with ${counts.join(' and ')}` : ''}`;
  const title = gameSet.findRuleset(report.ruleset ?? '')?.guide.title ?? '';
  const place = folder === '' ? '' : ` It was found in ${folder}`;
  say(
    `${path}: ${verdict}.${errors.length > 0 ? '' : ` ${title}, ${counted(floors.length, 'floor')}, ${describeReport(report)}.${place}`}`,
  );
}
