import { useEffect, useState } from 'preact/hooks';
import type { PlayedGame } from '../../sdk/index.js';
import { startPlaying } from '../game/starting.js';
import { LevelCards } from '../lobby/level-cards.js';
import type { ChooseLevel } from '../lobby/level-cards.js';
import { recall } from '../memory.js';
import { Dialog } from '../parts/dialog.js';
import { Problem } from '../parts/page.js';
import { CopyButton } from '../parts/share.js';
import { api, useAction, useLoaded } from '../server.js';
import { describeRound, Leaderboard } from './leaderboard.js';
import { Peek } from './peek.js';

export function studentToken(game: PlayedGame): string | undefined {
  return recall('student', game.joined.class)?.token;
}

/** The game that the instructor wants this student to look at, unless it is their own. */
export function spotlightFor(game: PlayedGame): string | undefined {
  const lit = game.latest('spotlight')?.game;
  return lit && lit !== game.joined.game ? lit : undefined;
}

export function isReplayHidden(game: PlayedGame): boolean {
  const round = game.latest('class')?.round;
  return round?.open === true && round.sharedSeed && round.number === game.joined.round;
}

/** A new round ends every game, and each student's page then starts the round's. */
export function useRoundStart(game: PlayedGame, start: () => void): void {
  const round = game.latest('class')?.round;
  const isDue =
    round?.open && round.number !== game.joined.round && game.board.status !== 'playing';
  useEffect(() => {
    if (isDue) start();
  }, [isDue && round.number]);
}

export function ClassBanner({ game }: { game: PlayedGame }) {
  const lit = game.latest('spotlight');
  const news = game.latest('class');
  const text = news?.announcement?.text;
  if (game.joined.class === undefined) return null;
  return (
    <div class="banners" aria-live="assertive">
      {news && (
        <p class="lesson-line">
          <b>{news.name}</b> · {describeRound(news)}
        </p>
      )}
      {game.latest('paused')?.paused && game.board.status === 'playing' && (
        <p class="banner pause">Paused by the instructor</p>
      )}
      {lit?.game && (
        <p class="banner">
          {spotlightFor(game) ? `Spotlight on ${lit.name ?? ''}` : 'You are in the spotlight'}
        </p>
      )}
      {text && <p class="banner">{text}</p>}
    </div>
  );
}

export function ClassCard({ game }: { game: PlayedGame }) {
  const [dialog, setDialog] = useState<'levels' | 'classmates' | 'terminal'>();
  const [news, standing] = [game.latest('class'), game.latest('standing')];
  if (!news) return null;
  const place = {
    code: news.class,
    token: studentToken(game) ?? '',
    close: () => setDialog(undefined),
  };
  const canChoose = !news.round?.open;
  return (
    <>
      <section class="card">
        <h2>
          <bdi>{standing?.name ?? game.joined.name}</bdi> in <bdi>{news.name}</bdi>
        </h2>
        <p>{describeRound(news)}</p>
        <p class="row">
          {canChoose && <button onClick={() => setDialog('levels')}>Choose a level</button>}
          {news.watching && (
            <button onClick={() => setDialog('classmates')}>Watch a classmate</button>
          )}
          <button onClick={() => setDialog('terminal')}>Use a terminal</button>
        </p>
      </section>
      <Leaderboard
        board={game.latest('leaderboard')}
        footer={standing?.rank ? `You are number ${standing.rank} of ${standing.of}.` : undefined}
      />
      {dialog === 'terminal' && <PersonalLink {...place} game={game} />}
      {dialog === 'levels' && canChoose && <LevelChoice {...place} />}
      {dialog === 'classmates' && news.watching && !spotlightFor(game) && (
        <ClassmateChoice {...place} />
      )}
    </>
  );
}

interface ChoiceProps {
  readonly code: string;
  readonly token: string;
  readonly close: () => void;
}

function PersonalLink({ code, token, close, game }: ChoiceProps & { game: PlayedGame }) {
  const { link, ruleset } = game.joined;
  const command = `mazecast cast ${ruleset} --class "${new URL(`../join/${code}`, link).href}#${token}"`;
  return (
    <Dialog title="Use a terminal" close={close}>
      <div class="fields">
        <p>
          To cast your own program under your name, run this in its folder. The same{' '}
          <code>--class</code> works with the other game, and with <code>mazecast referee</code>. It
          holds your personal link, so keep it to yourself.
        </p>
        <code class="command">{command}</code>
        <CopyButton text={command} label="Copy the command" />
      </div>
    </Dialog>
  );
}

function LevelChoice({ code, token, close }: ChoiceProps) {
  const levels = useLoaded((signal) => api.levels({ signal }), []);
  const starting = useAction();
  const choose: ChooseLevel = ({ id: level }, floors) =>
    starting.run(() =>
      startPlaying({ level, floors, class: code, student: token }, { replace: true }),
    );
  return (
    <Dialog title="Choose a level" close={close} wide>
      <Problem failure={starting.failure ?? levels.failure} />
      {levels.value && <LevelCards list={levels.value} choose={choose} />}
    </Dialog>
  );
}

function ClassmateChoice({ code, token, close }: ChoiceProps) {
  const { value, failure } = useLoaded((signal) => api.classmates(code, token, { signal }), []);
  const [chosen, choose] = useState<{ name: string; game: string }>();
  return (
    <Dialog title={chosen ? `Watching ${chosen.name}` : 'Watch a classmate'} close={close} wide>
      <Problem failure={failure} />
      {chosen ? (
        <Peek id={chosen.game} credential={token} />
      ) : (
        <p class="row">
          {value?.classmates.length === 0 && 'Nobody else has joined yet.'}
          {value?.classmates.map((classmate) => (
            <button onClick={() => choose(classmate)}>{classmate.name}</button>
          ))}
        </p>
      )}
    </Dialog>
  );
}
