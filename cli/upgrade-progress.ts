import type { UpgradeProgress } from '@mazecast/server/store/store';

const GAP_MS = 2000;

/** Says how the upgrade of older data is going: at its start and end, and every few seconds between. */
export function upgradeProgress(say: (text: string) => void): UpgradeProgress {
  let saidAt = -Infinity;
  return (done, total) => {
    if (done < total && performance.now() - saidAt < GAP_MS) return;
    saidAt = performance.now();
    say(`upgrading the stored data: ${total === 0 ? 100 : Math.floor((100 * done) / total)}%`);
  };
}
