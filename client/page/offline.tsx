// The entry point of a saved page, which holds one replay and needs no server.
import { render } from 'preact';
import { moduleWith } from '@mazecast/shared/games/game-set';
import type { Recording } from '@mazecast/shared/protocol/replay-page';
import { loadGames } from './games.js';
import { Timeline } from './replay/timeline.js';
import { Viewer } from './replay/viewer.js';
import { applyTheme } from './theme.js';
import { survivesTranslation } from './translation.js';

const root = document.getElementById('app') ?? document.body;

async function play(): Promise<void> {
  const text = document.getElementById('recording')?.textContent ?? '';
  const { replay, review, modules } = JSON.parse(text) as Recording;
  await loadGames(modules.map(moduleWith));
  const timeline = new Timeline(replay);
  survivesTranslation(root)(() => render(<Viewer timeline={timeline} review={review} />, root));
}

applyTheme();
play().catch((error: unknown) => (root.textContent = `This replay is damaged. ${String(error)}`));
