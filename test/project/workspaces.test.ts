import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import ts from 'typescript';
import { finish } from '../support/programs.js';
import { useProjectCopy } from '../support/project.js';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

describe('the workspaces', () => {
  it('need exactly the libraries that the shipped package depends on', () => {
    const { workspaces, dependencies } = manifestOf('.');
    const needed = workspaces
      .flatMap((folder) => Object.entries(manifestOf(folder).dependencies))
      .filter(([name]) => !name.startsWith('@mazecast/'));
    expect([...new Set(needed.map(String))]).to.have.members(
      Object.entries(dependencies).map(String),
    );
  });

  // One library whose types mention Node or the DOM is enough to let all their globals back in.
  for (const [folder, allowed] of Object.entries({
    shared: [],
    server: ['process', 'Buffer', 'setTimeout'],
    runner: ['process', 'Buffer', 'setTimeout'],
    client: ['document', 'setTimeout'],
    cli: ['process', 'Buffer', 'setTimeout'],
  })) {
    it(`let ${folder} use ${allowed.join(', ') || "no platform's globals"}`, () => {
      const { config } = ts.readConfigFile(join(folder, 'tsconfig.json'), ts.sys.readFile);
      const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
      const checker = ts.createProgram(fileNames, options).getTypeChecker();
      const isKnown = (name) => checker.resolveName(name, undefined, ts.SymbolFlags.Value, false);
      expect(['process', 'Buffer', 'document', 'setTimeout'].filter(isKnown)).to.eql(allowed);
    });
  }
});

describe('the import rules', () => {
  const project = useProjectCopy();

  it('catch each kind of wrong import, also of a type', async () => {
    const wrong = [
      ['server/games/moves.ts', '../classes/access.js', 'server/games imports only lower layers'],
      ['shared/engine/grid.ts', '../games/list.js', 'shared/engine imports only lower layers'],
      ['cli/failure.ts', './files.js', 'no import circles'],
      ['cli/files.ts', '../shared/engine/grid.js', 'a workspace imports another by name'],
      [
        'server/basics/batch.ts',
        '@mazecast/client',
        'server, runner and client import shared alone',
      ],
      [
        'runner/files/folder.ts',
        '@mazecast/server',
        'server, runner and client import shared alone',
      ],
      [
        'runner/running/sandbox.ts',
        '../building/builder.js',
        'runner/running imports only lower layers',
      ],
      ['client/sdk/errors.ts', 'express', "a library is in its workspace's package.json"],
      [
        'shared/games/wombat/rules.ts',
        '../dragon/rules.js',
        'a game imports no other game, nor another version of itself',
      ],
      ['server/games/player.ts', 'ws', 'only the transport knows sockets and requests'],
      [
        'cli/levels.ts',
        '@mazecast/shared/games/dragon/rules',
        "only the list of games reaches into a game's folder",
      ],
    ];
    for (const [file, from] of wrong)
      appendFileSync(project.path(file), `import type {} from '${from}';\n`);
    const cruiser = join(project.top, 'node_modules/.bin/depcruise');
    const { status, stdout } = await finish(
      project.launch(cruiser, ['shared', 'server', 'runner', 'client', 'cli']),
    );
    expect(status).to.not.equal(0);
    for (const [file, , rule] of wrong) expect(stdout).to.contain(`${rule}: ${file}`);
  });
});
