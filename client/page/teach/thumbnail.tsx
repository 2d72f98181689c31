import type { JSX } from 'preact';
import type { Guide } from '../../sdk/index.js';

/** A board too small to read as text. Its walls are one shape, so hundreds can move at once. */
export function Thumbnail({
  rows,
  guide,
  label,
}: {
  rows: readonly string[];
  guide: Guide;
  label: string;
}) {
  const kinds = new Map(
    guide.tiles.flatMap(({ symbols, kind }) => Array.from(symbols, (symbol) => [symbol, kind])),
  );
  const pieces: JSX.Element[] = [];
  let walls = '';
  rows.forEach((text, y) => {
    for (let x = 0; x < text.length; x++) {
      const kind = kinds.get(text.charAt(x));
      const from = x;
      while (kind === 'wall' && kinds.get(text.charAt(x + 1)) === 'wall') x++;
      if (kind === 'wall') walls += `M${from} ${y}H${x + 1}v1H${from}z`;
      else if (kind) pieces.push(<Piece kind={kind} x={x} y={y} />);
    }
  });
  const [width, height] = [rows[0]?.length ?? 1, rows.length];
  return (
    <svg class="thumbnail" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={label}>
      <rect class="floor" width={width} height={height} />
      <path class="wall" d={walls} />
      {pieces}
    </svg>
  );
}

/** The player is round, a monster is a diamond, and whatever lies still is a small square. */
function Piece({ kind, x, y }: { kind: string; x: number; y: number }) {
  const shapes: Partial<Record<string, string>> = {
    player: `M${x - 0.2} ${y + 0.5}a.7 .7 0 1 0 1.4 0a.7 .7 0 1 0-1.4 0`,
    monster: `M${x + 0.5} ${y - 0.3}l.8 .8-.8 .8-.8-.8z`,
  };
  return <path class={kind} d={shapes[kind] ?? `M${x + 0.1} ${y + 0.1}h.8v.8h-.8z`} />;
}
