// Plays a program in the student's own terminal.
import { StringDecoder } from 'node:string_decoder';
import { atLatestOnExit } from '@mazecast/runner/basics/clean-up';
import { OPENING_LIMITS, relay, type Finish } from '@mazecast/runner/cast/relay';
import type { TurnReader } from '@mazecast/runner/cast/turn-reader';
import { Typing } from '@mazecast/runner/cast/typing';
import type { Launch } from '@mazecast/runner/languages/language';
import { Terminal } from '@mazecast/runner/running/terminal';

const MEGABYTES = 4096;

/** Runs the program to its end, or to the end of piped input. */
export async function playHere({ command, cwd }: Launch, reader: TurnReader): Promise<Finish> {
  const { stdout } = process;
  const size = () => ({ cols: stdout.columns || 200, rows: stdout.rows || 100 });
  const terminal = new Terminal(
    { command, cwd, env: process.env, megabytes: MEGABYTES, size: size(), echo },
    OPENING_LIMITS,
  );
  const typing = new Typing();
  const stopReading = readInto(typing);
  const resize = (): void => terminal.resize(size());
  stdout.on('resize', resize);
  try {
    return await relay(terminal, typing, reader);
  } finally {
    stdout.off('resize', resize);
    stopReading();
  }
}

/** Gives the function that puts the terminal back. */
function readInto(typing: Typing): () => void {
  const { stdin } = process;
  const decoder = new StringDecoder();
  let unfinished = '';
  const addLines = (text: string): void => {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) typing.addLine(line.replace(/\r$/, ''));
    if (typing.isFull) stdin.pause();
  };
  const take = (data: Buffer): void =>
    stdin.isTTY ? typing.addKeys(decoder.write(data)) : addLines(decoder.write(data));
  const end = (): void => {
    if (unfinished !== '') addLines('\n');
    typing.end();
  };
  typing.onEmpty = () => stdin.resume();
  if (stdin.isTTY) stdin.setRawMode(true);
  stdin.on('data', take).on('end', end).on('error', end).resume();
  return atLatestOnExit(() => {
    stdin.off('data', take).pause();
    if (stdin.isTTY) stdin.setRawMode(false);
    else stdin.destroy();
  });
}

/** A pipe gets the line ends that the program wrote, and not those of its pseudo-terminal. */
function echo(data: string | Buffer): void {
  const { stdout } = process;
  if (stdout.isTTY) return void stdout.write(data);
  stdout.write(Buffer.from(data).toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}
