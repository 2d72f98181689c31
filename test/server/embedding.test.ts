import { expect } from 'chai';
import { replaceKey } from '../../server/classes/directory.js';
import { openClass } from '../support/classes.js';
import { http, rejection, serve } from '../support/server.js';

describe('embedding', () => {
  it('lets other sites frame /embed/ID, and nothing else', async () => {
    const server = await serve({ publicUrl: 'https://school.example/maze' });
    const isFramable = async (path) => {
      const { headers } = await http(server.url + path, { headers: { accept: 'text/html' } });
      const bans = [
        headers.has('x-frame-options'),
        /frame-ancestors 'none'/.test(headers.get('content-security-policy')),
      ];
      expect(bans[0], path).to.equal(bans[1]);
      return !bans[0];
    };
    for (const path of ['/embed/K7MP4Q', '/maze/embed/K7MP4Q/?turn=3'])
      expect(await isFramable(path), path).to.equal(true);
    for (const path of [
      '/',
      '/watch/K7MP4Q',
      '/teach/embed/X',
      '/embed',
      '/embed/X/Y',
      '/EMBED/X',
      '/level?x=/embed/X',
      '/assets/offline.html',
    ])
      expect(await isFramable(path), path).to.equal(false);
  });

  it('gives a class one address for its spotlight, which lasts until the class is deleted and holds no code', async () => {
    const server = await serve();
    const { api } = server.client;
    const room = await openClass(server);
    const { id, link } = await api.shareSpotlight(room.code, room.key);
    expect(link).to.equal(`${server.url}/embed/${id}`);
    expect(await api.spotlight(id)).to.eql({ game: null });

    const ada = await room.join('Ada');
    await room.control('set', { watching: false });
    await room.control('spotlight', { student: await room.idOf('Ada') });
    const shown = await api.spotlight(id);
    expect(shown).to.eql({ game: ada.id });
    const seen = [link, (await server.watch(shown.game)).joined, await api.game(shown.game)];
    expect(JSON.stringify(seen).toUpperCase()).not.to.contain(room.code);
    expect((await rejection(api.classFacts(id))).code).to.equal('no-class');

    await room.control('new-lesson');
    const { key } = await replaceKey(server.parts.store, room.code);
    expect(await api.shareSpotlight(room.code, key)).to.eql({ id, link });
    await api.deleteClass(room.code, key);
    expect((await rejection(api.spotlight(id))).code).to.equal('no-class');
    expect(await server.parts.classes.codeBehind(id)).to.equal(undefined);
  });
});
