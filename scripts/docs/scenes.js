import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { button, seeText, seeTurn } from '../../test/support/browser.js';
import { openDesk, TEXTBOOK } from '../../test/support/downloads.js';
import { solution } from '../../test/support/hand-ins.js';
import { takeSeat } from '../../test/support/lecture.js';
import { CLASSIC_ROUTE } from '../../test/support/levels.js';
import { filesIn, openLab } from '../../test/support/runners.js';

/** On this seed, the shortest route through `classic` meets the dragon after the rescue. */
const SEED = 'docs-10';

const student = (index) => `Student ${index + 1}`;

/** Stops early if the dragon ends the game. */
async function walk(game, turns) {
  for (const key of CLASSIC_ROUTE.slice(0, turns))
    if (game.board.status === 'playing') await game.move(key);
}

async function play(server, page) {
  const turn = 44;
  const game = await server.start('classic', { seed: SEED, name: student(0) });
  await walk(game, turn);
  for (const key of 'ffffffaaad') {
    const spectator = await server.socket();
    await spectator.request({ type: 'watch', game: game.id });
    await spectator.request({ type: 'vote', key });
  }
  await page.goto(`${server.url}/watch/${game.id}`);
  await seeTurn(page, turn);
  await seeText(page, '11 watching');
  await seeText(page, /\d%/);
}

async function review(server, page) {
  const game = await server.start('classic', { seed: SEED, name: student(0) });
  await walk(game, CLASSIC_ROUTE.length);
  await page.setViewportSize({ width: 1400, height: 860 });
  await page.goto(`${server.url}/replay/${game.id}`);
  await page.getByRole('button', { name: 'Mistake' }).last().click();
  await seeText(page, 'Best here');
}

async function wall(server, page) {
  const turns = [8, 31, 46, 13, 36, 27, 18, 41, 22, 25, 34, 3];
  const size = turns.length;
  const { code, key } = await server.client.api.createClass('First-year lab');
  const monitor = await server.client.monitor(code, key);
  for (let index = 0; index < size; index++) {
    const game = await server.start('classic', {
      class: code,
      name: student(index),
      seed: `wall-${index}`,
    });
    await walk(game, turns[index]);
    // One student loses their connection, so that the wall has somebody to help.
    if (index === 4) game.close();
  }
  await monitor.untilStudent(({ name, chance }) => name === student(size - 1) && chance !== null);
  await page.goto(`${server.url}/teach/${code}#${key}`);
  await seeText(page, `${size} joined`);
  await seeText(page, 'offline');
  await page
    .locator('.board')
    .nth(size - 1)
    .waitFor();
}

async function stage(server, page) {
  const { code, key } = await server.client.api.createClass('Lecture');
  const control = (wish) => server.client.api.control(code, key, wish);
  const game = await server.start('classic', { class: code, name: student(0), seed: SEED });
  await walk(game, 46);
  const volunteer = await (await server.client.monitor(code, key)).untilStudent(() => true);
  await control({ action: 'spotlight', student: volunteer.student });
  await control({ action: 'ask' });
  const answers = [...'f'.repeat(21), ...'a'.repeat(12), ...'d'.repeat(5)];
  await Promise.all(
    answers.map(async (answer, index) =>
      (await takeSeat(server, code, student(index + 1))).vote(answer),
    ),
  );
  await control({ action: 'reveal' });
  await page.goto(`${server.url}/teach/${code}#${key}`);
  await seeText(page, '★');
}

/** For each student: how often they ran the referee, and the verdicts that are not `pass`. */
const CHECKLISTS = [
  { runs: 1, problem: 'It does not build.' },
  { runs: 3, verdicts: { 'maze-shown': 'fail' } },
  { runs: 3, verdicts: { 'hero-walls': 'fail', 'dragon-kills': 'variant' } },
  { runs: 2, verdicts: { 'hero-walls': 'fail', 'dragon-walls': 'fail' } },
  { runs: 1, verdicts: { 'hero-walls': 'fail', 'dragon-walls': 'fail', win: 'unknown' } },
  { runs: 1, verdicts: { 'positions-shown': 'variant' } },
];

async function grid(server, page) {
  const { api } = server.client;
  const { code, key } = await api.createClass('First-year lab');
  for (const [index, { runs, problem, verdicts }] of CHECKLISTS.entries()) {
    const { token } = await api.enrol(code, { name: student(index) });
    const rules = (problem ? [] : SHIPPED_GAMES.findReferee('dragon').rules).map(
      ({ id, demand }) => ({
        id,
        verdict: verdicts[id] ?? 'pass',
        message: demand,
      }),
    );
    for (let run = 0; run < runs; run++)
      await api.sendChecklist(code, token, { ruleset: 'dragon', problem, rules });
  }
  await page.setViewportSize({ width: 1400, height: 620 });
  await page.goto(`${server.url}/teach/${code}#${key}`);
  await button(page, `Checklists (${CHECKLISTS.length})`).click();
  await seeText(page, '3 of 6: hero-walls');
  await page.mouse.move(0, 0);
}

async function handIn(server, page) {
  const lab = await openLab(server);
  const { token, checked } = await lab.enrol(student(0));
  await checked(filesIn(solution('dragon', ['nextInt(4)', 'nextInt(3)', "'H'", "'h'"])));
  await checked(filesIn(solution('dragon', ["'H'", "'h'"])));
  await page.goto(`${server.url}/join/${lab.code}#${token}`);
  await button(page, `Hand in as ${student(0)}`).click();
  await seeText(page, 'Show me');
  await page.mouse.move(0, 0);
}
handIn.needsRunner = true;

async function desk(server, page) {
  const { lab, desk: papers } = await openDesk(server, 'rubric: handout');
  const programs = [['private int col', 'int col'], [], ["'H'", "'h'"], ['return;', 'return']];
  for (const [index, changes] of programs.entries())
    await papers.addChecked(student(index), 101 + index, filesIn(solution(TEXTBOOK, changes)));
  await page.goto(`${server.url}/teach/${lab.code}#${lab.key}`);
  await button(page, 'Marking desk').click();
  await page.getByRole('button', { name: student(0) }).click();
  await seeText(page, 'does not make col private');
  await page.mouse.move(0, 0);
}
desk.needsRunner = true;

/** By the name of its picture: a function that brings the page to what should be seen. */
export const SCENES = { play, review, wall, stage, grid, 'hand-in': handIn, desk };
