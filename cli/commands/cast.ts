import { describeEnding } from '@mazecast/runner/cast/relay';
import { Summary } from '@mazecast/runner/cast/summary';
import { TurnReader, type TurnListener } from '@mazecast/runner/cast/turn-reader';
import { required } from '@mazecast/shared/basics/result';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { choicesIn } from '@mazecast/shared/games/options';
import { checklistOf } from '@mazecast/shared/protocol/report-checklist';
import { Broadcast } from '../cast/broadcast.js';
import { copyFolder, prepareLaunch } from '../cast/launch.js';
import { findCandidates } from '../cast/levels.js';
import { playHere } from '../cast/own-terminal.js';
import { courseFor } from '../class/class-course.js';
import { connectFor, joinClass, personalLinkLine, playerOf } from '../class/joining.js';
import type { ClassFlags } from '../class/joining.js';
import { Failure, REFUSED } from '../failure.js';
import { warnOfOtherGame } from '../referee/other-game.js';
import { complain } from '../terminal/text.js';

interface Flags extends ClassFlags {
  readonly level?: string;
  readonly course?: string;
}

const NO_BOARD =
  'No board was seen, so nothing was cast. If the program reads a level from outside this folder, name that with --level.';

const UNWATCHED = 'Watching is off in this class, so only your instructor sees this cast.';

export async function run(
  gameSet: GameSet,
  game: string,
  command: string[],
  flags: Flags,
): Promise<void> {
  const usual = required(gameSet.findReferee(game), 'a game with a referee');
  const client = connectFor(flags);
  try {
    const member = await joinClass(client, flags);
    const course = await courseFor({ referee: usual, file: flags.course, command }, client, member);
    const referee = usual.under(course.rules);
    if (flags.level === undefined) warnOfOtherGame(gameSet, referee);
    const { letters, skip, faults } = course;
    const { ruleset } = referee;
    const named = flags.level;
    const report = async (error: unknown): Promise<never> => {
      if (!member || !(error instanceof Failure)) throw error;
      // Without it, the student would hold a name and be nowhere on the wall. A cast sends no output, which follows the first line.
      const [problem] = error.message.split('\n');
      const checklist = checklistOf({ ruleset: ruleset.id, problem, rules: [] });
      await client.api.sendChecklist(member.code, member.token, checklist).catch(() => undefined);
      throw new Failure(`${error.message}\n${personalLinkLine(member)}`, error.status);
    };
    const copy = await copyFolder(command).catch(report);
    const candidates = await findCandidates({
      gameSet: gameSet.withEditions({ [game]: course }),
      ruleset,
      command,
      letters,
      copy,
      named,
    }).catch(report);
    const [{ level: likeliest }] = candidates;
    const search = { referee, course, command };
    const launch = await prepareLaunch(gameSet, search, copy, likeliest, named !== undefined).catch(
      report,
    );
    const options = {
      ...playerOf(member, flags),
      ...choicesIn(gameSet, {}, course),
      course: { skip, faults },
    };
    const broadcast = await Broadcast.open(gameSet, client, options, likeliest);
    complain((await broadcast.isWatchable()) ? `Others can watch at ${broadcast.link}` : UNWATCHED);

    const summary = new Summary(referee, course);
    const listener: TurnListener = {
      begin: (level) => [broadcast, summary].forEach((each) => each.begin(level)),
      send: (turn) => [broadcast, summary].forEach((each) => each.send(turn)),
      wouldAccuse: (turns) => summary.wouldAccuse(turns),
    };
    const reader = new TurnReader(referee, candidates, listener, launch.floors);
    const finish = await playHere(launch, reader);

    const verdict = reader.hasSeenBoard ? summary.lines() : [NO_BOARD];
    complain(['', ...describeEnding(finish), ...verdict].join('\n'));
    const isWhole = await broadcast.finish();
    if (reader.hasSeenBoard && (await broadcast.isWatchable()))
      complain(`The replay is at ${broadcast.link.replace(/watch(?=\/\w+$)/, 'replay')}`);
    if (member) complain(personalLinkLine(member));
    process.exitCode =
      finish.status || (isWhole && reader.hasSeenBoard && !finish.breakdown ? 0 : REFUSED);
  } finally {
    client.close();
  }
}
