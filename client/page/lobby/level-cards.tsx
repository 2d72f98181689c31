import type { Guide, LevelList, LevelSummary } from '../../sdk/index.js';
import { BoardText } from '../parts/board.js';
import { submitting } from '../parts/forms.js';

export type ChooseLevel = (level: LevelSummary, floors: number | undefined) => void;

export function LevelCards({
  list: { levels, guides },
  choose,
}: {
  list: LevelList;
  choose: ChooseLevel;
}) {
  const cards = Object.entries(guides).flatMap(([ruleset, guide]) =>
    levels
      .filter((level) => level.ruleset === ruleset)
      .map((level) => <LevelCard key={level.id} level={level} guide={guide} choose={choose} />),
  );
  return <div class="levels">{cards}</div>;
}

function LevelCard({
  level,
  guide,
  choose,
}: {
  level: LevelSummary;
  guide: Guide;
  choose: ChooseLevel;
}) {
  const { name, floors, preview } = level;
  const counts = Array.from({ length: floors }, (_, index) => floors - index);
  return (
    <form
      class="card level"
      onSubmit={submitting((field) => choose(level, Number(field('floors')) || undefined))}
    >
      <BoardText rows={preview} guide={guide} label={`Preview of ${name}`} />
      <div class="about">
        <h3 translate={false}>{name}</h3>
        <p>
          {level.random ? `${guide.title}, new each time` : guide.title}{' '}
          <a href={`level/${encodeURIComponent(level.id)}`} aria-label={`Edit ${name}`}>
            Edit
          </a>
        </p>
      </div>
      {floors > 1 && (
        <select name="floors" aria-label={`Floors of ${name}`}>
          {counts.map((count) => (
            <option value={count}>{count === 1 ? '1 floor' : `${count} floors`}</option>
          ))}
        </select>
      )}
      <button class="primary" aria-label={`Play ${name}`}>
        Play
      </button>
    </form>
  );
}
