import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import {
  button,
  expectAccessible,
  joinFromLobby,
  PHONE,
  playFromLobby,
  pressAll,
  PROJECTOR,
  seeText,
  seeTurn,
  useBrowser,
} from '../support/browser.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { SAFE_MAZE, SAFE_ROUTE } from '../support/levels.js';
import { serveProcess } from '../support/programs.js';
import { range, serve } from '../support/server.js';

describe('a lesson in the browser', () => {
  const visit = useBrowser();
  const tile = (page, name) =>
    page.locator('.student', { has: page.getByRole('button', { name, exact: true }) });
  const namesOn = (page) => page.locator('.student bdi').allTextContents();

  const joinAs = async (url, code, name, options) =>
    joinFromLobby(await visit(url, options), code, name);

  it('runs from creating the class to the export, through a race, the spotlight, a pause and a restart', async () => {
    const server = await serveProcess([
      '--levels',
      folderWith({ 'sprint.txt': SAFE_MAZE }),
      '--log-level',
      'debug',
    ]);
    const teacher = await visit(server.url, {
      ...PROJECTOR,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await teacher.getByRole('link', { name: 'Create a class' }).click();
    await teacher.getByLabel('Name of the class').fill('Tuesday lab');
    await expectAccessible(teacher);
    await button(teacher, 'Create the class').click();
    const code = await teacher.locator('.share .code').textContent();
    const [ada, bob] = [
      await joinAs(server.url, code, 'Ada', PHONE),
      await joinAs(server.url, code, '=Bob, Jr'),
    ];
    await seeText(teacher, '2 joined');
    const impostor = await joinAs(server.url, code, 'ada');
    await seeText(impostor, 'has that name');
    await expectAccessible(impostor);
    await impostor.close();

    await button(teacher, 'Start a round').click();
    await teacher.getByRole('combobox').selectOption('sprint');
    await teacher.getByLabel('Fair race').check();
    await button(teacher, 'Start the round').click();
    for (const page of [ada, bob]) await page.getByRole('heading', { name: 'sprint' }).waitFor();
    for (const page of [ada, bob]) await button(page, "I'm ready").click();
    await pressAll(ada, 'dd');
    await tile(teacher, 'Ada').getByText('turn 2').waitFor();

    await button(teacher, 'Ada').click();
    await seeTurn(teacher, 2);
    await button(teacher, 'Spotlight').click();
    await seeText(teacher, 'Give the fair race away?');
    await button(teacher, 'Show it anyway').click();
    await seeText(ada, 'You are in the spotlight');
    await seeTurn(bob, 2);
    await pressAll(bob, 'd');
    await pressAll(ada, 'd');
    for (const page of [bob, teacher]) await seeTurn(page, 3);
    await button(teacher, 'Release the class').click();
    await seeTurn(bob, 0);

    await button(teacher, 'Pause').click();
    await seeText(ada, 'Paused by the instructor');
    await expectAccessible(ada);
    await server.stop('SIGKILL');
    await seeText(teacher, 'Reconnecting');
    const restarted = await server.restart();
    await ada.goto(`${server.url}/join/${code}`);
    await button(ada, 'Continue as Ada').click();
    await seeText(ada, 'Paused by the instructor');
    for (const page of [teacher, bob]) await page.locator('.badge', { hasText: 'Live' }).waitFor();
    await button(teacher, 'Resume').click();
    for (const page of [ada, bob])
      await page.locator('.banner.pause').waitFor({ state: 'detached' });
    await pressAll(ada, 'd');
    await pressAll(bob, 'd');
    await bob.locator('.leaderboard li', { hasText: '1 Ada won in 4' }).waitFor();
    await tile(teacher, '=Bob, Jr').getByText('turn 1').waitFor();
    await expectAccessible(teacher);

    await button(teacher, 'Results').click();
    await teacher.getByRole('row', { name: 'Ada 1 1 sprint 1 won 4' }).waitFor();
    await expectAccessible(teacher);
    const [download] = await Promise.all([
      teacher.waitForEvent('download'),
      button(teacher, 'Download CSV').click(),
    ]);
    const csv = readFileSync(await download.path(), 'utf8');
    const rows = parse(csv.slice(1), { columns: true }).filter(({ round }) => round === '1');
    expect([csv[0], ...rows.map(({ student, outcome }) => `${student}: ${outcome}`)]).to.eql([
      '\ufeff',
      'Ada: won',
      "'=Bob, Jr: unfinished",
    ]);

    await button(teacher, 'Close').click();
    await button(teacher, 'Settings').click();
    await button(teacher.getByRole('dialog'), 'Copy the secret link').click();
    const secretLink = await teacher.evaluate(() => navigator.clipboard.readText());
    const laptop = await visit(secretLink);
    await seeText(laptop, '2 joined');
    const seen = [
      await teacher.content(),
      await laptop.content(),
      teacher.url(),
      laptop.url(),
      server.stderr,
      restarted.stderr,
    ].join();
    expect(seen).not.to.contain(secretLink.split('#')[1]);
    await seeText(await visit(laptop.url()), "Only the instructor's secret link");
  });

  it('keeps tiles in place until asked to sort, and replays an earlier attempt from a tile', async () => {
    const server = await serve();
    const room = await openClass(server);
    await room.control('set', { watching: false });
    const [cy, ada, bob] = [await room.join('Cy'), await room.join('Ada'), await room.join('Bob')];
    const teacher = await visit(`${server.url}/teach/${room.code}#${room.key}`, PROJECTOR);
    await cy.move('d');
    await ada.move('q');
    await ada.again();
    await ada.play('dd');
    bob.close();
    await tile(teacher, 'Bob').getByText('offline').waitFor();
    expect(await namesOn(teacher)).to.eql(['Cy', 'Ada', 'Bob']);
    for (const [sort, names] of Object.entries({
      Progress: ['Ada', 'Cy', 'Bob'],
      'Needs help': ['Bob', 'Ada', 'Cy'],
      Name: ['Ada', 'Bob', 'Cy'],
    })) {
      await button(teacher, sort).click();
      expect(await namesOn(teacher)).to.eql(names);
    }
    await button(teacher, 'Ada').click();
    const [replay] = await Promise.all([
      teacher.context().waitForEvent('page'),
      teacher.getByRole('link', { name: 'Replay' }).click(),
    ]);
    await seeText(replay, 'quit at turn 1');
    await expectAccessible(teacher);
  });

  it('gives a tile the same room however its game has ended', async () => {
    const server = await serve();
    const room = await openClass(server);
    await room.control('start-round', { level: 'safe' });
    const [ada, bob] = [await room.join('Ada'), await room.join('Bob'), await room.join('Cy')];
    await ada.move('q');
    await bob.play(SAFE_ROUTE);
    const teacher = await visit(`${server.url}/teach/${room.code}#${room.key}`, PROJECTOR);
    await teacher.locator('.student.quit').waitFor({ state: 'attached' });
    await teacher.locator('.student.won').waitFor();
    const widths = await teacher
      .locator('.student')
      .evaluateAll((tiles) => tiles.map((each) => each.getBoundingClientRect().width));
    expect(widths).to.have.length(3);
    for (const width of widths) expect(width).to.be.closeTo(widths[2], 1);
  });

  it('shows 200 students on one screen', async () => {
    const server = await serve();
    const room = await openClass(server);
    const students = await Promise.all(
      range(200).map((number) => room.join(`Student ${number}`, { level: 'classic' })),
    );
    const teacher = await visit(`${server.url}/teach/${room.code}#${room.key}`, PROJECTOR);
    await button(teacher, 'Hide panel').click();
    await Promise.all(students.map((student) => student.play('dd')));
    await teacher.locator('.student', { hasText: 'turn 2' }).nth(199).waitFor();
    expect(
      await teacher.locator('.students').evaluate((wall) => wall.scrollHeight - wall.clientHeight),
    ).to.equal(0);
  });

  it('lets a student choose a level and watch a classmate, outside a round', async () => {
    const server = await serve();
    const room = await openClass(server);
    await (await room.join('Bob')).play('ddd');
    const ada = await joinAs(server.url, room.code, 'Ada');
    await button(ada, 'Watch a classmate').click();
    await button(ada, 'Bob').click();
    await ada.getByRole('dialog').getByText('Turn: 3').waitFor();
    await button(ada, 'Close').click();
    await button(ada, 'Choose a level').click();
    await button(ada, 'Play safe').click();
    await ada.getByRole('heading', { name: 'safe', level: 1 }).waitFor();
    await pressAll(ada, SAFE_ROUTE);
    await room.wall.untilStudent(({ name }, board) => name === 'Ada' && board?.status === 'won');
  });

  it('leads a student back from the lobby, into a round that began meanwhile, and forgets a deleted class', async () => {
    const server = await serve();
    const room = await openClass(server);
    const ada = await joinAs(server.url, room.code, 'Ada', PHONE);
    await seeText(ada, 'Lab · Free play');
    await ada.getByRole('link', { name: 'Mazecast' }).click();
    await room.control('start-round', { level: 'safe', sharedSeed: true });
    await ada.getByRole('link', { name: 'Back to Lab' }).click();
    await ada.getByRole('heading', { name: 'safe', level: 1 }).waitFor();
    await button(ada, "I'm ready").click();
    await pressAll(ada, SAFE_ROUTE);
    await seeText(ada, 'YOU WIN!');
    expect(await ada.getByRole('link', { name: 'Replay' }).count()).to.equal(0);
    await server.client.api.deleteClass(room.code, room.key);
    await ada.getByRole('link', { name: 'Back to the lobby' }).click();
    await button(ada, 'Play safe').waitFor();
    expect(await ada.getByRole('link', { name: /Lab|Continue|Replay/ }).count()).to.equal(0);
  });

  it("shows spectators' votes and reactions to the player, until they are turned off", async () => {
    const server = await serve();
    const player = await visit(server.url);
    const spectator = await visit(`${server.url}/watch/${await playFromLobby(player, 'safe')}`);
    await spectator.getByRole('button', { name: 'right' }).click();
    await player.getByRole('button', { name: 'right D 1 vote' }).waitFor();
    await button(spectator, 'clap').click();
    await player.locator('.reactions span').waitFor({ state: 'attached' });
    await player.getByLabel('Spectators may vote').click();
    await button(spectator, 'clap').waitFor({ state: 'detached' });
  });
});
