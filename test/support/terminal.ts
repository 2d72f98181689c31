import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { afterTest, folderWith } from './cleanup.js';
import { BIN, findProgram, needs } from './programs.js';
import { until } from './server.js';

export function needsTmux() {
  needs(findProgram('tmux'), 'The terminal tests need tmux: "apt install tmux".');
}

/** Runs a command on a real terminal. When it ends, the screen shows its status and the terminal's modes. */
export function openTerminal(args, { width = 100, height = 30, cwd = process.cwd() } = {}) {
  const socket = join(folderWith(), 'tmux');
  const tmux = (...words) =>
    execFileSync('tmux', ['-S', socket, '-f', '/dev/null', ...words], {
      encoding: 'utf8',
      env: { ...process.env, NO_COLOR: '', XDG_STATE_HOME: dirname(socket) },
    });
  const script = '"$@"; echo "exit $?"; stty -a | grep -Eow -- "-?(icanon|echo)" | xargs; cat';
  tmux(
    'new-session',
    '-d',
    '-c',
    cwd,
    '-x',
    `${width}`,
    '-y',
    `${height}`,
    'sh',
    '-c',
    script,
    'sh',
    process.execPath,
    BIN,
    ...args,
  );
  afterTest(() => tmux('kill-server'));
  const screen = (...flags) => tmux('capture-pane', '-p', ...flags);
  return {
    screen,
    press: (...keys) => tmux('send-keys', ...keys),
    shows: (pattern) =>
      until(() => pattern.exec(screen())).catch(() =>
        Promise.reject(new Error(`No ${pattern} in:\n${screen()}`)),
      ),
    modes: () =>
      tmux(
        'display-message',
        '-p',
        'cursor=#{cursor_flag} alternate=#{alternate_on} wrap=#{wrap_flag}',
      ).trim(),
  };
}
