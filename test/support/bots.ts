import { expect } from 'chai';
import { runCli } from './programs.js';

/** A Node program that runs `body` for each JSON `board`, and its command. */
export const nodeBot = (body) =>
  `require('readline').createInterface(process.stdin).on('line', (line) => { const board = JSON.parse(line); ${body} });`;
export const nodeCommand = (file) => `"${process.execPath}" ${file}`;

/** The same in Python, which the sandbox can run from its source. */
export const pythonBot = (body, before = '') =>
  `import json, os, sys\n${before}\nfor line in sys.stdin:\n    board = json.loads(line)\n    if board["status"] != "playing":\n        break\n    ${body}\n    sys.stdout.flush()\n`;

export async function botJson(args, options) {
  const { status, stdout, stderr } = await runCli(['bot', ...args, '--json'], options);
  expect(stdout, stderr).to.match(/^\{/);
  return { status, stderr, ...JSON.parse(stdout) };
}
