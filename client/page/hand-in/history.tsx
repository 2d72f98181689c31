import type { Game, Summary } from './loading.js';

const holds = (verdict: string | undefined): boolean => verdict === 'pass' || verdict === 'variant';

export function timeOf(at: number): string {
  const isToday = new Date(at).toDateString() === new Date().toDateString();
  return new Date(at).toLocaleString([], {
    timeStyle: 'medium',
    ...(!isToday && { dateStyle: 'medium' }),
  });
}

/** The last one before it whose program ran. `handIns` come with the newest first. */
export function lastCheckedBefore(
  handIns: readonly Summary[],
  later: Summary,
): Summary | undefined {
  return handIns
    .slice(handIns.indexOf(later) + 1)
    .find(({ ruleset, hasProblem }) => ruleset === later.ruleset && hasProblem === false);
}

/** The rules that hold now and did not, and those that fail now and held. */
export function changesSince(earlier: Summary | undefined, now: Summary) {
  const [before, after] = [earlier?.verdicts ?? {}, now.hasProblem === false ? now.verdicts : {}];
  const ids = Object.keys(after ?? {}).filter((id) => id in before);
  return {
    better: ids.filter((id) => holds(after?.[id]) && !holds(before[id])),
    worse: ids.filter((id) => after?.[id] === 'fail' && holds(before[id])),
  };
}

function outcomeOf({ state, isMachineFault, hasProblem, verdicts = {} }: Summary): string {
  if (state !== 'done') return state === 'queued' ? 'Waiting' : 'Being checked';
  if (hasProblem) return isMachineFault ? 'Not checked' : 'Could not be played';
  const all = Object.values(verdicts);
  return `${all.filter(holds).length} of ${all.length} rules hold`;
}

interface Props {
  readonly handIns: readonly Summary[];
  readonly games: readonly Game[];
  readonly shown: string | undefined;
  readonly choose: (id: string) => void;
}

export function History({ handIns, games, shown, choose }: Props) {
  if (handIns.length === 0) return null;
  const isMixed = handIns.some(({ ruleset }) => ruleset !== handIns[0]?.ruleset);
  return (
    <section class="card history">
      <h2>Hand-ins</h2>
      <ol>
        {handIns.map((each) => {
          const { better, worse } = changesSince(lastCheckedBefore(handIns, each), each);
          return (
            <li key={each.id}>
              <button aria-pressed={each.id === shown} onClick={() => choose(each.id)}>
                {outcomeOf(each)}
                <small>
                  {timeOf(each.at)}
                  {isMixed &&
                    ` · ${games.find(({ ruleset }) => ruleset === each.ruleset)?.guide.title ?? ''}`}
                  {better.length > 0 && <b class="good"> · {better.length} better</b>}
                  {worse.length > 0 && <b class="bad"> · {worse.length} worse</b>}
                </small>
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
