import type { ComponentChildren } from 'preact';
import { describeEvent } from '@mazecast/shared/engine/scene';
import { tellingFor, type Other } from '../game/telling.js';
import { SPEEDS, type Playback } from './playback.js';
import type { Moment } from './timeline.js';

/** More marks than this would only be a smear. */
const MOST_MOMENTS = 200;

/** The first moment of each kind always stays, since it may be the only sign of a broken rule. */
function thinned(moments: readonly Moment[]): readonly Moment[] {
  const every = Math.ceil(moments.length / MOST_MOMENTS);
  const kinds = new Set<string>();
  return moments.filter(({ rule, type }, index) => {
    const isFirst = kinds.size < kinds.add(rule ?? type).size;
    return isFirst || (moments.length - 1 - index) % every === 0;
  });
}

/** A clicked button would keep the space bar for itself. */
function leaveFocus(event: MouseEvent): void {
  event.preventDefault();
}

interface Props {
  readonly playback: Playback;
  readonly moments: readonly Moment[];
  /** Drawn above the scrubber, on the same scale. */
  readonly children?: ComponentChildren;
}

export function Controls({ playback, moments, children }: Props) {
  const { turn, lastTurn, isPlaying, speed, seek, step } = playback;
  return (
    <div class="controls">
      <div class="scrubber">
        {children}
        <div class="marks" aria-hidden="true">
          {thinned(moments).map((moment) => (
            <span
              class={moment.tone}
              style={{ left: `${(100 * moment.turn) / lastTurn}%` }}
              title={describeEvent(moment)}
              onClick={() => seek(moment.turn)}
            >
              {moment.tone === 'good' ? '▲' : '✕'}
            </span>
          ))}
        </div>
        <input
          type="range"
          aria-label="Turn"
          min={0}
          max={lastTurn}
          value={turn}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="row">
        <button aria-label="Step back" onMouseDown={leaveFocus} onClick={() => step(-1)}>
          ←
        </button>
        <button class="primary toggle" ref={playback.toggleButton} onClick={playback.toggle}>
          {isPlaying ? 'Pause' : 'Play'}
        </button>
        <button aria-label="Step forward" onMouseDown={leaveFocus} onClick={() => step(1)}>
          →
        </button>
        <select
          aria-label="Speed"
          value={speed}
          onChange={(event) => playback.setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((option) => (
            <option value={option}>{option}×</option>
          ))}
        </select>
        <span class="position">
          {turn} / {lastTurn}
        </span>
      </div>
    </div>
  );
}

export function Moments({ playback, moments, other }: Props & { other: Other | undefined }) {
  if (moments.length === 0) return null;
  return (
    <section class="card">
      <h2>Key moments</h2>
      <ul class="moments">
        {thinned(moments).map((moment) => (
          <li>
            <button
              class="quiet"
              aria-current={moment.turn === playback.turn}
              onClick={() => playback.show(moment.turn)}
            >
              <b>Turn {moment.turn}</b> {tellingFor(other).event(moment)}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
