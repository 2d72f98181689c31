import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Session, WatchedGame } from '../../sdk/index.js';
import { Reactions } from '../game/audience.js';
import { GameBadges, GuideCard } from '../game/stage.js';
import { useRewind, WatchedStage } from '../game/watched-stage.js';
import { Ballot } from '../lecture/index.js';
import { Dialog } from '../parts/dialog.js';
import { Name } from '../parts/name.js';
import { Page } from '../parts/page.js';
import { client, useSession } from '../server.js';
import { RaiseHand } from './raise-hand.js';

interface Props {
  /** The student's own connection to the class. */
  readonly session: Session;
  readonly gameId: string;
  readonly token: string | undefined;
  readonly banners: ComponentChildren;
}

/** The whole page of a student while somebody else is in the spotlight. */
export function Seat(props: Props) {
  const { gameId, token, session, banners } = props;
  const { value: game, failure } = useSession(
    (signal) => client.watch(gameId, { key: token, follow: false, signal }),
    [gameId],
  );
  const title = ['Spotlight on ', <Name text={session.latest('spotlight')?.name} />];
  if (game && !failure) return <Seated {...props} game={game} title={title} />;
  return (
    <Page title={title} layout="notice">
      {banners}
      <p role="status">{failure?.message ?? 'Connecting…'}</p>
    </Page>
  );
}

function Seated({
  game,
  title,
  session,
  banners,
}: Props & { game: WatchedGame; title: ComponentChildren }) {
  const [showsLegend, setShowsLegend] = useState(false);
  const rewind = useRewind(game);
  const isRewound = rewind.turn !== undefined;
  return (
    <Page title={title} layout="seat game" badges={<GameBadges {...{ game, isRewound }} />}>
      <WatchedStage game={game} rewind={rewind} banner={banners} odds={game.latest('odds')}>
        <Reactions game={game} />
      </WatchedStage>
      <div class="side">
        <Ballot game={game} isRewound={isRewound} />
        <p class="row extras">
          <RaiseHand session={session} />
          <button onClick={() => setShowsLegend(true)}>Legend</button>
        </p>
      </div>
      {showsLegend && (
        <Dialog title="Legend" close={() => setShowsLegend(false)}>
          <GuideCard guide={game.joined.guide} />
        </Dialog>
      )}
    </Page>
  );
}
