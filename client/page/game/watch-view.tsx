import { useLayoutEffect } from 'preact/hooks';
import type { WatchedGame } from '../../sdk/index.js';
import { withCredentials } from '../class/credentials.js';
import { recall } from '../memory.js';
import { nameOnLevel } from '../parts/name.js';
import { Page, Waiting } from '../parts/page.js';
import { Share } from '../parts/share.js';
import { navigate, showAddress } from '../router.js';
import { api, client, useSession } from '../server.js';
import { Reactions, VoteCard } from './audience.js';
import { GameBadges, GuideCard } from './stage.js';
import { useLecture } from './use-lecture.js';
import { useRewind, WatchedStage } from './watched-stage.js';

/** Marks a place in the tab's history at which it was watching. */
const FOLLOWING = 'following';

/**
 * An old link leads on to the game that its player is in now. If there is none, it opens the replay,
 * except for somebody who was watching already: they wait for the next game.
 */
async function watchNewest(
  id: string,
  options: { key: string | undefined; signal: AbortSignal },
): Promise<WatchedGame | undefined> {
  const first = await client.watch(id, options);
  if (first.board.status === 'playing' || history.state === FOLLOWING) return first;
  let { next } = first.joined;
  first.close();
  while (next !== undefined) {
    const later = await api.game(next, options).catch(() => undefined);
    if (later?.status === 'playing') return client.watch(later.game, options);
    next = later?.next;
  }
  if (!options.signal.aborted) navigate(`replay/${id}${location.search}`, { replace: true });
  return undefined;
}

export function WatchView({ id }: { id: string }) {
  const { value: game, failure } = useSession(
    (signal) => withCredentials((key) => watchNewest(id.toUpperCase(), { key, signal })),
    [id],
  );
  return game && !failure ? <Watching game={game} /> : <Waiting problem={failure?.message} />;
}

function Watching({ game }: { game: WatchedGame }) {
  const { board, joined } = game;
  const { guide, level, name } = joined;
  useLayoutEffect(() => showAddress(`watch/${board.game}`, FOLLOWING), [board.game]);
  const rewind = useRewind(game);
  const isRewound = rewind.turn !== undefined;
  const Voting = useLecture(game.latest('lecture')?.lit === true)?.Ballot ?? VoteCard;
  const isMine = board.status === 'playing' && recall('game', board.game) !== undefined;
  const actions = (
    <a class="button" href={`replay/${board.game}`}>
      Replay
    </a>
  );
  return (
    <Page
      title={['Watching ', nameOnLevel(name, level)]}
      layout="game"
      badges={<GameBadges game={game} isRewound={isRewound} />}
    >
      <WatchedStage
        game={game}
        rewind={rewind}
        actions={actions}
        prompt={
          isMine ? (
            <a class="button primary" href={`play/${board.game}`}>
              This is your game. Play it here
            </a>
          ) : undefined
        }
        odds={['quit', 'ended'].includes(board.status) ? undefined : game.latest('odds')}
      >
        <Reactions game={game} />
      </WatchedStage>
      <div class="side">
        <Voting game={game} isRewound={isRewound} />
        <Share heading="Watch along" code={board.game} link={joined.link} embeds />
        <GuideCard guide={guide} />
      </div>
    </Page>
  );
}
