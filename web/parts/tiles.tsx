import type { VNode } from 'preact';

export type Tile = [label: string, figure: string, note?: string];

export function Tiles({ tiles }: { tiles: Tile[] }): VNode {
  return (
    <dl class="tiles">
      {tiles.map(([label, figure, note]) => (
        <div key={label} class="card">
          <dt>{label}</dt>
          <dd>
            {figure} {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
