import type { Chart } from '../frame/analysis.ts';
import { chartOf, groupAxis, groupScale, WIDTH } from '../frame/charts.ts';
import { isTime } from '../frame/groups.ts';

interface Point {
  series?: string;
  group: string;
  positive: number;
  negative: number;
  score: number | null;
}

/** Scores with their intervals. A point's size shows how much evidence it rests on, and a dashed line the baseline. */
export function scoreChart(title: string, rows: Point[], per: string, withBaseline = false): Chart {
  const shown = rows
    .filter(({ group }) => group !== '')
    .map((row) => ({ ...row, evidence: row.positive + row.negative }));
  const several = new Set(shown.map(({ series }) => series)).size > 1;
  const x = { ...groupAxis(per || undefined), ...groupScale(shown) };
  const y = (field: string): object => ({ field, type: 'quantitative', title: 'Score', scale: { domain: [-1, 1] } });
  const bySeries = several && {
    color: { field: 'series', type: 'nominal', title: null, sort: null },
    xOffset: { field: 'series', sort: null },
  };
  const tooltip = ['series', 'group', 'score', 'low', 'high', 'positive', 'negative']
    .filter((field) => field !== 'series' || several)
    .map((field) => ({
      field,
      ...(['score', 'low', 'high'].includes(field) && { type: 'quantitative', format: '.2f' }),
    }));
  const size = {
    field: 'evidence',
    type: 'quantitative',
    title: 'Evidence',
    scale: { range: [12, 220] },
    legend: { tickCount: 3 },
  };
  const baseline = {
    mark: { type: isTime(per) ? 'line' : 'tick', strokeDash: [4, 3], color: '#888', strokeWidth: 1, tooltip: null },
    encoding: { x, y: y('baseline') },
  };
  return chartOf(title, shown, {
    width: WIDTH,
    height: 300,
    layer: [
      { data: { values: [{}] }, mark: { type: 'rule', color: '#999', tooltip: null }, encoding: { y: { datum: 0 } } },
      ...(withBaseline ? [baseline] : []),
      {
        mark: { type: 'rule', opacity: 0.35, strokeWidth: 2, tooltip: null },
        encoding: { x, y: y('low'), y2: { field: 'high' }, ...bySeries },
      },
      ...(isTime(per)
        ? [{ mark: { type: 'line', strokeWidth: 1.5, tooltip: null }, encoding: { x, y: y('score'), ...bySeries } }]
        : []),
      { mark: { type: 'circle', opacity: 1 }, encoding: { x, y: y('score'), size, tooltip, ...bySeries } },
    ],
  });
}
