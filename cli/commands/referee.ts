import { refereeHandIn } from '@mazecast/runner/referee/hand-in';
import { asGradescope, asJunit } from '@mazecast/runner/reports/graders';
import { readRelease } from '@mazecast/server/basics/release';
import { causeOf } from '@mazecast/shared/basics/errors';
import { required } from '@mazecast/shared/basics/result';
import { asJson } from '@mazecast/shared/basics/text';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { checklistOf } from '@mazecast/shared/protocol/report-checklist';
import { wantedBy } from '@mazecast/shared/referee/rubric';
import { courseFor } from '../class/class-course.js';
import { connectFor, hasCode, joinClass, personalLinkLine } from '../class/joining.js';
import type { ClassFlags } from '../class/joining.js';
import { Failure, REFUSED, WRONG_USAGE } from '../failure.js';
import { writeText } from '../files.js';
import { asChecklist } from '../referee/checklist.js';
import { readClassic } from '../referee/classic.js';
import { warnOfOtherGame } from '../referee/other-game.js';
import { warnOfNoSandbox } from '../referee/sandbox-warning.js';
import { showStatus } from '../terminal/status-line.js';
import { complain } from '../terminal/text.js';

interface Flags extends ClassFlags {
  readonly rule?: string[];
  readonly course?: string;
  readonly json?: boolean;
  readonly junit?: string;
  readonly gradescope?: string;
}

export async function run(
  gameSet: GameSet,
  game: string,
  command: string[],
  flags: Flags,
): Promise<void> {
  const referee = required(gameSet.findReferee(game), 'a game with a referee');
  if (flags.class === undefined && (flags.name ?? flags.server) !== undefined)
    throw new Failure('--name and --server go with --class.', WRONG_USAGE);
  const client = flags.class === undefined ? undefined : connectFor(flags);
  const member = client && (await joinClass(client, flags).catch(suggestGoingAlone));
  const course = await courseFor({ referee, file: flags.course, command }, client, member);
  const ids = wantedBy(referee, course);
  const stranger = flags.rule?.find((id) => !ids.includes(id));
  if (stranger !== undefined) {
    const cause = course.skip.includes(stranger) ? 'The course file skips' : 'This game has no';
    throw new Failure(
      `${cause} rule "${stranger}". The rules are: ${ids.join(', ')}.`,
      WRONG_USAGE,
    );
  }
  warnOfNoSandbox();
  warnOfOtherGame(gameSet, referee);

  const wanted = ids.filter((id) => flags.rule?.includes(id) ?? true);
  const onStep = (what: string): void => showStatus(`Refereeing: ${what}`);
  const order = { gameSet, referee, course, path: process.cwd(), command, wanted, hidden: [] };
  const [classic, release] = [await readClassic(gameSet), readRelease()];
  const report = await refereeHandIn({ ...order, classic, release, onStep });
  showStatus('');

  const again = [
    'mazecast referee',
    game,
    '--rule ID',
    ...(flags.course ? ['--course', quoted(flags.course)] : []),
    ...(member
      ? ['--server', quoted(client.api.url), '--class', member.code, '--name', quoted(member.name)]
      : []),
    ...(command.length > 0 ? ['--', ...command.map(quoted)] : []),
  ];
  process.stdout.write(
    `${flags.json ? asJson(report) : asChecklist(report, referee, again.join(' '))}\n`,
  );
  if (flags.junit !== undefined) writeText(flags.junit, asJunit(report));
  if (flags.gradescope !== undefined)
    writeText(flags.gradescope, `${asJson(asGradescope(report))}\n`);
  if (!report.ok) process.exitCode = REFUSED;
  if (!member) return;
  await client.api
    .sendChecklist(member.code, member.token, checklistOf(report))
    .catch((error: unknown) => {
      throw new Failure(`The checklist did not reach your instructor. ${causeOf(error)}`);
    });
  complain(`Your instructor has this checklist.\n${personalLinkLine(member)}`);
}

function suggestGoingAlone(error: unknown): never {
  if (!hasCode(error, 'unreachable', 'timeout')) throw error;
  throw new Failure(
    `${causeOf(error)}\nTo check your program without the server, leave out --class, --name and --server.`,
  );
}

function quoted(argument: string): string {
  if (/^[\w./:=-]+$/.test(argument)) return argument;
  return process.platform === 'win32' ? `"${argument}"` : `'${argument.replaceAll("'", "'\\''")}'`;
}
