import { createInterface } from 'node:readline/promises';
import type { Client } from '@mazecast/client';
import { parseCourse, type Course } from '@mazecast/shared/referee/course';
import type { Referee } from '@mazecast/shared/referee/referee';
import { orFail } from '../failure.js';
import { recall, remember } from '../memory.js';
import { findCourse } from '../referee/course.js';
import { complain } from '../terminal/text.js';
import type { Member } from './joining.js';

interface Order {
  readonly referee: Referee;
  /** From `--course`. */
  readonly file: string | undefined;
  readonly command: readonly string[];
}

/** The class's course file if it has one, and otherwise the student's own. */
export async function courseFor(
  { referee, file, command }: Order,
  client: Client | undefined,
  member: Member | undefined,
): Promise<Course> {
  const facts = member && (await client?.api.classFacts(member.code, { key: member.token }));
  const text = facts?.courses?.[referee.ruleset.id];
  if (text === undefined) return findCourse(file, referee);
  const course = orFail(parseCourse(text, referee, "The class's course file"));
  complain("Using the class's course file.");
  const { build, run, ...rest } = course;
  const commands = [build, run].flatMap((line) => line ?? []);
  return commands.length === 0 || (command.length === 0 && (await isAllowed(commands)))
    ? course
    : rest;
}

/** Anybody can make a class, so its commands run on this computer only once their user has read them. */
async function isAllowed(commands: readonly string[]): Promise<boolean> {
  if (recall('allowed', commands)) return true;
  const lines = commands.flatMap((command) => command.trim().split('\n'));
  complain(`It builds and runs your program with:\n${lines.map((line) => `  ${line}`).join('\n')}`);
  if (!process.stdin.isTTY) {
    complain('These commands are left out, because only somebody at a terminal can allow them.');
    return false;
  }
  const reader = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const answer = await reader.question('Allow these commands on this computer? [y/N] ');
  reader.close();
  const isYes = /^y(es)?$/i.test(answer.trim());
  if (isYes) remember('allowed', commands, true);
  return isYes;
}
