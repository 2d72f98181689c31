import { openClass } from './classes.js';
import { rejection } from './server.js';

/** Waiting is safe, and the way to the princess leads past the dragon. */
export const RISKY_MAZE = `
  +---------+
  |h       P|
  +-----+   |
        | D F
        +---+`;

/** A student who has joined just to watch, and follows the spotlight as the page does. */
export async function takeSeat({ client }, code, name) {
  const { token } = await client.api.enrol(code, { name });
  const place = await client.attend(code, token);
  const { game } = await place.waitFor('spotlight', (news) => news.game !== null);
  const seat = await client.watch(game, { key: token });
  await seat.waitFor('lecture');
  return Object.assign(seat, { token, place });
}

/** Ada is in the spotlight, and the others watch. `seatsAt` are their servers, which they take in turns. */
export async function openLecture(
  server,
  { names = ['Bob', 'Cy'], seatsAt = [server], before, ...start } = {},
) {
  const room = await openClass(server);
  await before?.(room);
  const ada = start.cast
    ? await server.client.cast({ class: room.code, name: 'Ada', ...start })
    : await room.join('Ada', start);
  await room.control('spotlight', { student: await room.idOf('Ada') });
  const seats = [];
  for (const name of names)
    seats.push(await takeSeat(seatsAt[seats.length % seatsAt.length], room.code, name));
  const everyone = [ada, ...seats];
  return {
    ...room,
    ada,
    seats,
    /** Settles with the lecture as the last seat has it, once it passes `test` for everybody. */
    seen: async (test) =>
      (await Promise.all(everyone.map((each) => each.waitFor('lecture', test)))).at(-1),
    refused: async (action, fields) => (await rejection(room.control(action, fields))).code,
  };
}

export const tallyOf = ({ question }) =>
  Object.fromEntries(question.result.map(({ key, votes }) => [key, votes]));

export const asked = ({ question }) => question && !question.result;
export const revealed = ({ question }) => question?.result;
export const hallOf = async (game, test) =>
  (await game.waitFor('audience', ({ hall }) => hall && test(hall))).hall;
