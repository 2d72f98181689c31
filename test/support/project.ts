import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { folderWith } from './cleanup.js';
import { asServer, finish, launch } from './programs.js';

const WORKSPACES = ['shared', 'server', 'runner', 'client', 'cli'];
const COPIED = [
  ...WORKSPACES,
  'levels',
  'scripts',
  'package.json',
  'tsconfig.json',
  'tsconfig.base.json',
  '.dependency-cruiser.js',
];

/** A copy of the source that a suite may change as a contributor would. It uses this checkout's libraries. */
export function useProjectCopy() {
  const project = {
    path: (...parts) => join(project.top, 'project', ...parts),
    addGame(folder, name, line) {
      cpSync(folder, project.path('shared/games', name), { recursive: true });
      appendFileSync(project.path('shared/games/list.ts'), `${line}\n`);
    },
    build() {
      const script = `
        await (await import('./scripts/build/node-code.js')).buildNodeCode('dist');
        await (await import('./scripts/build/page.js')).buildPage('dist');`;
      execFileSync(process.execPath, ['--input-type=module', '-e', script], {
        cwd: project.path(),
      });
    },
    launch: (script, args, options) =>
      launch(process.execPath, [script, ...args], { cwd: project.path(), ...options }),
    runCli: (args, input) => finish(project.launch('cli/mazecast.js', args), input),
    serve: (args = [], data = folderWith()) =>
      asServer(
        project.launch('cli/mazecast.js', ['serve', '--port', '0', '--data', data, ...args]),
        { data },
      ),
  };
  before(() => {
    project.top = mkdtempSync(join(tmpdir(), 'mazecast-copy-'));
    symlinkSync(resolve('node_modules'), join(project.top, 'node_modules'));
    for (const name of COPIED) cpSync(name, project.path(name), { recursive: true });
    mkdirSync(project.path('node_modules/@mazecast'), { recursive: true });
    for (const name of WORKSPACES)
      symlinkSync(`../../${name}`, project.path('node_modules/@mazecast', name));
  });
  after(() => rmSync(project.top, { recursive: true, force: true }));
  return project;
}
