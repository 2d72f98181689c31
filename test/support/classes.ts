import { rejection } from './server.js';

/** A class on `server`, with its instructor connected. */
export async function openClass(server, { instructorAt = server } = {}) {
  const { api } = server.client;
  const { code, key } = await api.createClass('Lab');
  const wall = await instructorAt.client.monitor(code, key);
  const join = (name, more) => server.client.start({ class: code, name, level: 'safe', ...more });
  return {
    code,
    key,
    wall,
    join,
    refusalOf: async (name, more) => (await rejection(join(name, more))).code,
    control: (action, fields) => wall.control({ action, ...fields }),
    idOf: async (name) => (await wall.untilStudent((student) => student.name === name)).student,
    results: async () => (await api.results(code, key)).results,
  };
}
