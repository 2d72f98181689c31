import { expect } from 'chai';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { useClock } from '../support/clock.js';
import { NO_RESCUE, SHORT_COURSE, solution } from '../support/hand-ins.js';
import {
  ended,
  filesIn,
  openLab,
  printed,
  pythonGame,
  useRunner,
  WALKS_THROUGH_WALLS,
} from '../support/runners.js';
import { metric, rejection, until } from '../support/server.js';

const PROMPT = 'Your move: ';
const castOf = async (session) => (await session.waitFor('terminal', ({ game }) => game)).game;

/** Each probe is stopped when it asks for its first level. */
async function levelsOfProbes({ rules, freePlay }) {
  const levels = new Map();
  const start = (floors) => {
    levels.set(JSON.stringify(floors), floors);
    throw new Error('That is enough.');
  };
  for (const probe of [...rules.flatMap(({ probes }) => probes), ...freePlay])
    await Promise.resolve({ start, program: { habits: {}, ownLevels: [] }, skipped: [] })
      .then(probe)
      .catch(String);
  return levels;
}

describe("a hand-in's terminal", () => {
  const serveHandIns = useRunner();

  async function playing(files = pythonGame(), options = {}) {
    const server = await serveHandIns(options);
    const lab = await openLab(server, SHORT_COURSE.replace('hero-walls, ', ''));
    const ada = await lab.enrol('Ada');
    const id = await ada.handIn(files);
    return { server, lab, ada, id, session: await ada.run(id) };
  }

  it('is a cast that classmates watch, the wall shows and the spotlight takes', async () => {
    const { server, lab, session } = await playing(pythonGame(...WALKS_THROUGH_WALLS));
    const game = await castOf(session);
    expect(session.terminal.link).to.equal(`${server.url}/watch/${game}`);
    const [spectator, wall] = [
      await server.client.watch(game),
      await server.client.monitor(lab.code, lab.key),
    ];
    await session.waitFor('terminal', ({ spectators }) => spectators === 1);
    session.type('d\rw');
    session.type('\r');
    const board = await spectator.untilTurn(2);
    expect(board.events[0]).to.deep.include({ rule: 'hero-walls', square: { row: 0, col: 2 } });
    const { broken } = await session.waitFor('terminal', (news) => news.broken.length > 0);
    expect(broken[0]).to.deep.include({ rule: 'hero-walls', turn: 2, rows: board.rows });
    expect(session.output).to.contain(`${PROMPT}d\r\n+-------+-+\r\n| h   P |D|`);

    const tile = await wall.untilStudent(({ help }) => help === 'broken-rule');
    expect(tile).to.include({ game, online: true });
    await lab.control('spotlight', { student: tile.student });
    await wall.waitFor('spotlight', (lit) => lit.game === game);
    await session.stop();
    expect((await ended(session)).message).to.equal('You have stopped the program.');
    await spectator.waitFor('board', ({ status }) => status !== 'playing');
    expect(await metric(server, 'mazecast_terminals')).to.equal(0);
  });

  it("runs on a failure's level, where the referee's keys break the rule again", async () => {
    const { lab, ada, id, session: earlier } = await playing(pythonGame(...NO_RESCUE));
    const { report } = await lab.untilState(id, 'done');
    const { keys, floors } = report.rules.find((rule) => rule.id === 'rescue').evidence;
    expect((await rejection(ada.run(id, { rule: 'maze-shown' }))).code).to.equal('not-found');
    const session = await ada.run(id, { rule: 'rescue' });
    expect((await ended(earlier)).message).to.contain('another run');
    await printed(session, floors[0].join('\r\n'));
    session.type(keys.replace(/./g, '$&\r'));
    await session.waitFor('terminal', ({ broken }) => broken[0]?.rule === 'rescue');
  });

  it("answers the opening questions on a failure's level, and takes no key during a pause", async () => {
    const lab = await openLab(await serveHandIns());
    const ada = await lab.enrol('Ada');
    const files = filesIn(solution('wombat', ["tile == 'K' && keys < 3", "tile == 'K'"]));
    const session = await ada.run((await ada.checked(files, 'wombat')).id, { rule: 'key-limit' });
    await printed(session, 'Your command');
    await lab.control('set', { paused: true });
    session.type('q\r');
    await session.tell({ type: 'input', text: '' }, {});
    await lab.control('set', { paused: false });
    session.type('d\r');
    await printed(session, 'Your command', 2);
  });

  it('is open to the staff, and is then no cast and no seat on the wall', async () => {
    const server = await serveHandIns();
    const lab = await openLab(server);
    const id = await (await lab.enrol('Ada')).handIn(filesIn(solution('wombat')), 'wombat');
    const session = await server.client.run({ class: lab.code, key: lab.key, handIn: id });
    await printed(session, 'floors');
    session.type('2\rd\r');
    await printed(session, 'Your command', 2);
    session.type('q\r');
    expect(await ended(session))
      .to.include({ message: 'The program has ended.' })
      .and.not.have.property('game');
    expect((await server.client.monitor(lab.code, lab.key)).students).to.eql([]);
  });

  it('says why a program does not build, how it crashed, and runs one that draws no board', async () => {
    const { ada, session } = await playing([{ name: 'main.cpp', content: 'int main() { oops; }' }]);
    expect((await ended(session)).message).to.equal('It does not build.');
    expect(session.output).to.match(/main\.cpp:1:14: error/);

    const crashing = await ada.run(
      await ada.handIn(pythonGame('.lower()', '.lower()\n        1 / (key != "x")')),
    );
    await printed(crashing, PROMPT);
    crashing.type('x\r');
    expect((await ended(crashing)).message).to.equal('The program crashed with ZeroDivisionError.');
    expect(crashing.output).to.contain('File "game.py"');

    const hello = await ada.run(
      await ada.handIn([{ name: 'a.py', content: 'print("Hi", input("Name? "))' }]),
    );
    await printed(hello, 'Name? ');
    hello.type('Zoë\r');
    expect((await ended(hello)).message).to.contain('No board was seen');
    expect(hello.output).to.contain('Hi Zoë');
  });

  it('loses no key and no output with its connection', async () => {
    const { server, session } = await playing();
    await printed(session, PROMPT);
    const dropped = session.waitForNext('connection');
    session.type('d\r');
    session.link.drop('a tunnel');
    session.type('d\r');
    await dropped;
    await printed(session, PROMPT, 3);
    expect(session.output.match(/Hero: 1, \d/g)).to.eql(['Hero: 1, 1', 'Hero: 1, 2', 'Hero: 1, 3']);
    await (await server.client.watch(await castOf(session))).untilTurn(2);
  });

  it('ends when it is idle, long, deserted or no longer allowed', async () => {
    const clock = useClock();
    const { server, lab, ada, id, session: idle } = await playing();
    const started = async (session) => printed(session, PROMPT).then(() => session);
    await started(idle);
    clock.pass(5 * 60_000 + 1);
    expect((await ended(idle)).message).to.contain('nothing was typed for 5 minutes');

    const long = await started(await ada.run(id));
    for (let turn = 2; turn < 9; turn++) {
      clock.pass(4 * 60_000);
      long.type('f\r');
      await printed(long, PROMPT, turn);
    }
    clock.pass(3 * 60_000);
    expect((await ended(long)).message).to.contain('30 minutes');

    const socket = await server.socket();
    await socket.request({
      type: 'run',
      class: lab.code,
      key: ada.token,
      handIn: id,
      requestId: 'a'.repeat(16),
    });
    const { size } = server.parts.sessions;
    socket.close();
    await until(() => server.parts.sessions.size < size);
    expect(await metric(server, 'mazecast_terminals')).to.equal(1);
    clock.pass(31_000);
    await until(async () => (await metric(server, 'mazecast_terminals')) === 0);

    const last = await started(await ada.run(id));
    await lab.control('release', { student: null });
    expect((await ended(last)).message).to.contain('no longer in this class');
  });

  it('stops a program that prints without end', async () => {
    const { session } = await playing(
      pythonGame('.lower()', '.lower()\n        while key == "x": print("x" * 999)'),
    );
    await printed(session, PROMPT);
    session.type('x\r');
    expect((await ended(session)).message).to.equal(
      'The program printed without end, and was stopped.',
    );
  });

  for (const [game, folder, first] of [
    ['dragon', 'python', 'Your move'],
    ['wombat', 'wombat', 'floors'],
  ])
    it(`can cast the level of every probe of ${game} @long`, async function () {
      this.timeout(300_000);
      const server = await serveHandIns();
      const lab = await openLab(server);
      const ada = await lab.enrol('Ada');
      const { id } = await ada.checked(filesIn(solution(folder)), game);
      const levels = await levelsOfProbes(SHIPPED_GAMES.findReferee(game));
      expect(levels.size).to.be.above(8);
      const { attachments } = server.parts.store;
      const stored = [...attachments.values()].find(({ content }) => content.includes('"report"'));
      for (const floors of levels.values()) {
        const result = JSON.parse(stored.content);
        result.report.rules[0].evidence = { floors };
        stored.content = JSON.stringify(result);
        const session = await ada.run(id, { rule: result.report.rules[0].id });
        await printed(session, first);
        if (game === 'wombat') session.type(`${floors.length}\r`);
        const news = await session.waitFor(
          'terminal',
          ({ game: cast, message }) => cast ?? message,
        );
        expect(news.message, floors.flat().join('\n')).to.equal(undefined);
      }
    });
});
