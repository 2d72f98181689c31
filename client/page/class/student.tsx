import { useEffect, useState } from 'preact/hooks';
import type { Message, PlayedGame } from '../../sdk/index.js';
import { startPlaying } from '../game/starting.js';
import { LevelCards, type ChooseLevel } from '../lobby/level-cards.js';
import { Confirm, Dialog } from '../parts/dialog.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { CopyButton } from '../parts/share.js';
import { navigate } from '../router.js';
import { api, asFailure, useAction, useLoaded } from '../server.js';
import { describeRound, Leaderboard } from './leaderboard.js';
import { forgetStudent, studentInTab } from './my-students.js';
import { Peek } from './peek.js';
import { RaiseHand } from './raise-hand.js';

const RELEASED = new Error('This device no longer holds your name in the class.');

export function studentToken(game: PlayedGame): string | undefined {
  return studentInTab(game.joined.class ?? '');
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
          <Name text={standing?.name ?? game.joined.name} /> in <Name text={news.name} />
        </h2>
        <p>{describeRound(news)}</p>
        {news.announcement && (
          <details>
            <summary>The announcement</summary>
            <p dir="auto">{news.announcement.text}</p>
          </details>
        )}
        <p class="row">
          <HandInLink news={news} />
          <RaiseHand session={game} />
          {canChoose && <button onClick={() => setDialog('levels')}>Choose a level</button>}
          {news.watching && (
            <button onClick={() => setDialog('classmates')}>Watch a classmate</button>
          )}
          <button onClick={() => setDialog('terminal')}>Use a terminal</button>
          <LeaveButton {...place} />
        </p>
      </section>
      <Leaderboard
        news={news}
        board={game.latest('leaderboard')}
        footer={standing?.rank ? `You are number ${standing.rank} of ${standing.of}.` : undefined}
      />
      {dialog === 'terminal' && <PersonalLink {...place} game={game} />}
      {dialog === 'levels' && canChoose && <LevelChoice {...place} />}
      {dialog === 'classmates' && news.watching && <ClassmateChoice {...place} />}
    </>
  );
}

interface ChoiceProps {
  readonly code: string;
  readonly token: string;
  readonly close: () => void;
}

export function LeaveButton({ code, token }: Omit<ChoiceProps, 'close'>) {
  const [isAsking, setAsking] = useState(false);
  const leaving = useAction();
  return (
    <>
      <button onClick={() => setAsking(true)}>Leave the class</button>
      <Problem failure={leaving.failure} />
      {isAsking && (
        <Confirm
          question="Leave the class on this computer?"
          yes="Leave"
          close={() => setAsking(false)}
          confirm={() => leaving.run(() => leave(code, token))}
        >
          <p class="fields">
            Your results are kept. To come back, here or anywhere else, join under the same name.
          </p>
        </Confirm>
      )}
    </>
  );
}

async function leave(code: string, token: string): Promise<void> {
  await api.leave(code, token).catch((error: unknown) => {
    // The name has been released already.
    if (asFailure(error).code !== 'bad-key') throw error;
  });
  forgetStudent({ code, token });
  navigate('./', { replace: true });
}

export function HandInLink({ news }: { news: Message<'class'> | undefined }) {
  return news?.handIns ? (
    <a class="button" href={`hand-in/${news.class}`}>
      Hand in my program
    </a>
  ) : null;
}

export function JoinAgain({ code }: { code: string }) {
  return (
    <a class="button primary" href={`join/${code}`}>
      Join again
    </a>
  );
}

function PersonalLink({ code, token, close, game }: ChoiceProps & { game: PlayedGame }) {
  const { link, ruleset } = game.joined;
  const command = `mazecast cast ${ruleset} --class "${new URL(`../join/${code}`, link).href}#${token}"`;
  return (
    <Dialog title="Use a terminal" close={close}>
      <div class="fields">
        <p>
          To cast your own program under your name, run this in its folder. The same{' '}
          <code translate={false}>--class</code> works with the other game, and with{' '}
          <code translate={false}>mazecast referee</code>. It holds your personal link, so keep it
          to yourself. For a game of your instructor's own, add{' '}
          <code translate={false}>--game</code> and its folder.
        </p>
        <code class="command" translate={false}>
          {command}
        </code>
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
      {starting.failure?.code === 'bad-token' && <JoinAgain code={code} />}
      {levels.value && <LevelCards list={levels.value} choose={choose} />}
    </Dialog>
  );
}

function ClassmateChoice({ code, token, close }: ChoiceProps) {
  const { value, failure } = useLoaded((signal) => api.classmates(code, token, { signal }), []);
  const [chosen, choose] = useState<{ name: string; game: string }>();
  return (
    <Dialog
      title={chosen ? ['Watching ', <Name text={chosen.name} />] : 'Watch a classmate'}
      close={close}
      wide
    >
      <Problem failure={failure?.code === 'bad-key' ? RELEASED : failure} />
      {failure?.code === 'bad-key' && <JoinAgain code={code} />}
      {chosen ? (
        <Peek id={chosen.game} credential={token} />
      ) : (
        <p class="row">
          {value?.classmates.length === 0 && 'Nobody else has joined yet.'}
          {value?.classmates.map((classmate) => (
            <button onClick={() => choose(classmate)}>
              <Name text={classmate.name} />
            </button>
          ))}
        </p>
      )}
    </Dialog>
  );
}
