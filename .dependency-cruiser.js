// The import rules that `npm run lint` checks. Imports of types count too.

/** From the top down. A part may import only from the lines below its own. */
const LAYERS = {
  server: [
    ['main'],
    ['transport'],
    ['sessions'],
    ['classes'],
    ['games'],
    ['levels', 'odds'],
    ['workers', 'runners'],
    ['store', 'marks'],
    ['basics'],
  ],
  runner: [
    ['service'],
    ['referee', 'bots', 'cast'],
    ['reports'],
    ['learning', 'unpacking'],
    ['building'],
    ['running', 'mending'],
    ['languages'],
    ['files'],
    ['basics'],
  ],
  shared: [
    ['index', 'game'],
    ['protocol'],
    ['games'],
    ['bots', 'marking', 'own'],
    ['levels', 'odds', 'referee'],
    ['engine'],
    ['basics'],
  ],
  client: [['page'], ['sdk']],
};
const ENTRY_POINTS = [
  'shared/index',
  'shared/games/shipped',
  'server/workers/worker-main',
  'runner/referee/hand-in-main',
  'runner/service/terminal-main',
  'runner/service/own-runner-main',
  'client/page/games',
  'cli/main',
  'cli/testing/test-server',
];
const WORKSPACES = '^(shared|server|runner|client|cli)/';

const partsOf = (workspace, names) => `^${workspace}/(${names.join('|')})[/.]`;

const layerRules = Object.entries(LAYERS).flatMap(([workspace, lines]) => [
  ...lines.flatMap((line, index) =>
    line.map((part) => ({
      name: `${workspace}/${part} imports only lower layers`,
      from: { path: partsOf(workspace, [part]) },
      to: {
        path: `^${workspace}/`,
        pathNot: partsOf(workspace, [part, ...lines.slice(index + 1).flat()]),
      },
    })),
  ),
  {
    name: `each part of ${workspace} has a line in LAYERS`,
    from: { path: `^${workspace}/`, pathNot: partsOf(workspace, lines.flat()) },
    to: {},
  },
]);

const rules = [
  ...layerRules,
  { name: 'no import circles', from: {}, to: { circular: true } },
  {
    name: 'a workspace imports another by name',
    from: { path: WORKSPACES },
    to: { path: WORKSPACES, pathNot: '^$1/', dependencyTypes: ['local'] },
  },
  {
    name: 'shared imports no other workspace',
    from: { path: '^shared/' },
    to: { path: '^(server|runner|client|cli)/' },
  },
  {
    name: 'server, runner and client import shared alone',
    from: { path: '^(server|runner|client)/' },
    to: { path: WORKSPACES, pathNot: '^($1|shared)/' },
  },
  {
    name: "a library is in its workspace's package.json",
    from: {},
    to: { dependencyTypes: ['npm-no-pkg', 'npm-unknown'] },
  },
  { name: 'every import resolves', from: {}, to: { couldNotResolve: true } },
  {
    name: 'only the transport knows sockets and requests',
    from: { path: '^server/', pathNot: '^server/(transport/|main/|store/redis/connection)' },
    to: { path: '^(https?|net)$|node_modules/(@types/)?(ws|express)/' },
  },
  {
    name: 'a game imports no other game, nor another version of itself',
    from: { path: '^shared/games/([^/]+)/' },
    to: { path: '^shared/games/[^/]+/', pathNot: '^shared/games/$1/' },
  },
  {
    name: "only the list of games reaches into a game's folder",
    from: { pathNot: ['^shared/games/(list|shipped)\\.ts$', '^shared/games/[^/]+/'] },
    to: { path: '^shared/games/[^/]+/' },
  },
  {
    name: 'only an entry point names the shipped games',
    from: { pathNot: ENTRY_POINTS.map((file) => `^${file}[.]`) },
    to: { path: '^shared/games/(list|shipped)[.]' },
  },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
    },
  },
};
