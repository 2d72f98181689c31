import { useEffect, useRef, useState } from 'preact/hooks';

export const SPEEDS = [0.5, 1, 2, 4, 16];
const TURN_MS = 250;

export type Playback = ReturnType<typeof usePlayback>;

export function turnInAddress(): number {
  return Math.trunc(Number(new URLSearchParams(location.search).get('turn'))) || 0;
}

export function usePlayback(lastTurn: number, firstTurn: number) {
  const within = (turn: number): number => Math.max(0, Math.min(lastTurn, turn));
  const [turn, setTurn] = useState(within(firstTurn));
  const [wantsToPlay, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const toggleButton = useRef<HTMLButtonElement>(null);
  const isPlaying = wantsToPlay && turn < lastTurn;

  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setInterval(() => setTurn((now) => within(now + 1)), TURN_MS / speed);
    return () => clearInterval(timer);
  }, [isPlaying, speed]);

  const step = (turns: number): void => {
    setPlaying(false);
    setTurn((now) => within(now + turns));
  };
  const seek = (target: number): void => {
    setPlaying(false);
    setTurn(within(target));
  };
  /** For a list that may lie far below the board. The focus comes along, or the space bar would press that list's button again. */
  const show = (target: number): void => {
    seek(target);
    toggleButton.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  const toggle = (): void => {
    if (turn === lastTurn) setTurn(0);
    setPlaying(!isPlaying);
  };
  return { turn, lastTurn, isPlaying, speed, setSpeed, step, seek, show, toggle, toggleButton };
}
