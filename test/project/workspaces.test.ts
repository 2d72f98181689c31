import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'chai';
import ts from 'typescript';
import { folderWith } from '../support/cleanup.js';
import { finish, launch } from '../support/programs.js';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const WORKSPACES = manifestOf('.').workspaces;

describe('the workspaces', () => {
  it('need exactly the libraries that the shipped package depends on', () => {
    const { dependencies } = manifestOf('.');
    const needed = WORKSPACES.flatMap((folder) =>
      Object.entries(manifestOf(folder).dependencies),
    ).filter(([name]) => !name.startsWith('@mazecast/'));
    expect([...new Set(needed.map(String))]).to.have.members(
      Object.entries(dependencies).map(String),
    );
  });

  const host = { ...ts.createCompilerHost({}), jsDocParsingMode: ts.JSDocParsingMode.ParseNone };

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
      const checker = ts.createProgram(fileNames, options, host).getTypeChecker();
      const isKnown = (name) => checker.resolveName(name, undefined, ts.SymbolFlags.Value, false);
      expect(['process', 'Buffer', 'document', 'setTimeout'].filter(isKnown)).to.eql(allowed);
    });
  }
});

describe('the import rules', () => {
  /** A made-up project that holds only these imports, and an empty file for each one to find. */
  function projectWith(imports) {
    const files = { 'node_modules/ws/index.js': '', 'node_modules/express/index.js': '' };
    for (const name of WORKSPACES) {
      const exports = { '.': './main/index.ts', './*': './*.ts' };
      files[`${name}/package.json`] = JSON.stringify({
        exports,
        dependencies: manifestOf(name).dependencies,
      });
      files[`${name}/main/index.ts`] = '';
    }
    for (const [file, from] of imports) {
      files[file] = `import type {} from '${from}';`;
      if (from.startsWith('.')) files[join(file, '..', from.replace(/js$/, 'ts'))] ??= '';
      if (/^@mazecast\/\w+\//.test(from)) files[`${from.replace('@mazecast/', '')}.ts`] ??= '';
    }
    const folder = folderWith(files);
    mkdirSync(join(folder, 'node_modules/@mazecast'));
    for (const name of WORKSPACES)
      symlinkSync(`../../${name}`, join(folder, 'node_modules/@mazecast', name));
    return folder;
  }

  it('catch each kind of wrong import, also of a type', async () => {
    const wrong = [
      ['server/games/moves.ts', '../classes/access.js', 'server/games imports only lower layers'],
      ['shared/engine/grid.ts', '../games/list.js', 'shared/engine imports only lower layers'],
      ['cli/failure.ts', './files.js', 'no import circles'],
      ['cli/main.ts', '../shared/engine/grid.js', 'a workspace imports another by name'],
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
      [
        'server/odds/odds.ts',
        '@mazecast/shared/games/shipped',
        'only an entry point names the shipped games',
      ],
      [
        'server/sessions/session.ts',
        '../transport/addresses.js',
        'server/sessions imports only lower layers',
      ],
      ['server/games/player.ts', 'ws', 'only the transport knows sockets and requests'],
      [
        'cli/levels.ts',
        '@mazecast/shared/games/dragon/rules',
        "only the list of games reaches into a game's folder",
      ],
    ];
    const others = [
      ['server/games/right.ts', '../store/store.js'],
      ['server/transport/right.ts', 'ws'],
      ['cli/right.ts', '@mazecast/server'],
      ['cli/files.ts', './failure.js'],
    ];
    const cruiser = resolve('node_modules/.bin/depcruise');
    const args = ['--config', resolve('.dependency-cruiser.js'), ...WORKSPACES];
    const { status, stdout } = await finish(
      launch(cruiser, args, { cwd: projectWith([...wrong, ...others]) }),
    );
    expect(status).to.not.equal(0);
    for (const [file, , rule] of wrong) expect(stdout).to.contain(`${rule}: ${file}`);
    expect(stdout).not.to.contain('right.ts');
  });
});
