import { checklistWith, LEVELS } from './casts.js';
import { openClass } from './classes.js';
import { serve } from './server.js';

export async function openLab(tuning, classOptions) {
  const server = await serve({ levels: LEVELS, ...tuning });
  const room = await openClass(server, classOptions);
  const { api } = server.client;
  return {
    ...room,
    server,
    api,
    cast: (who) => server.client.cast({ level: 'corridor', class: room.code, ...who }),
    enrol: async (name) => (await api.enrol(room.code, { name })).token,
    report: (token, verdicts, more) =>
      api.sendChecklist(room.code, token, checklistWith(verdicts, more)),
    untilRow: async (test) => {
      await room.wall.waitFor('checklists', () => room.wall.checklists.some(test));
      return room.wall.checklists.find(test);
    },
  };
}
