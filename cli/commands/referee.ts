import { required } from '@mazecast/shared/basics/result';
import { findReferee } from '@mazecast/shared/games/referees';
import { Failure, REFUSED, WRONG_USAGE } from '../failure.js';
import { writeText } from '../files.js';
import { findCourse } from '../referee/course.js';
import { refereeHandIn } from '../referee/hand-in.js';
import { asChecklist } from '../referee/reports/checklist.js';
import { asGradescope, asJunit } from '../referee/reports/graders.js';
import { hasSandbox, NO_SANDBOX } from '../referee/running/sandbox.js';
import { showStatus } from '../terminal/status-line.js';
import { asJson, complain } from '../terminal/text.js';

interface Flags {
  readonly rule?: string[];
  readonly course?: string;
  readonly json?: boolean;
  readonly junit?: string;
  readonly gradescope?: string;
}

export async function run(game: string, command: string[], flags: Flags): Promise<void> {
  const referee = required(findReferee(game), 'a game with a referee');
  const course = await findCourse(flags.course, referee);
  const ids = referee.rules.map(({ id }) => id).filter((id) => !course.skip.includes(id));
  const stranger = flags.rule?.find((id) => !ids.includes(id));
  if (stranger !== undefined) {
    const cause = course.skip.includes(stranger) ? 'The course file skips' : 'This game has no';
    throw new Failure(
      `${cause} rule "${stranger}". The rules are: ${ids.join(', ')}.`,
      WRONG_USAGE,
    );
  }
  if (!hasSandbox()) complain(NO_SANDBOX);
  if (course.file !== undefined) complain(`Using the course file ${course.file}.`);

  const wanted = ids.filter((id) => flags.rule?.includes(id) ?? true);
  const onStep = (what: string): void => showStatus(`Refereeing: ${what}`);
  const report = await refereeHandIn({
    referee,
    course,
    path: process.cwd(),
    command,
    wanted,
    hidden: [],
    onStep,
  });
  showStatus('');

  const again = [
    'mazecast referee',
    game,
    '--rule ID',
    ...(flags.course ? ['--course', quoted(flags.course)] : []),
    ...(command.length > 0 ? ['--', ...command.map(quoted)] : []),
  ];
  process.stdout.write(
    `${flags.json ? asJson(report) : asChecklist(report, referee, again.join(' '))}\n`,
  );
  if (flags.junit !== undefined) writeText(flags.junit, asJunit(report));
  if (flags.gradescope !== undefined)
    writeText(flags.gradescope, `${asJson(asGradescope(report))}\n`);
  if (!report.ok) process.exitCode = REFUSED;
}

function quoted(argument: string): string {
  return /^[\w./:=-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
}
