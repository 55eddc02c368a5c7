/** How much of a row's frequency lies in boilerplate. It is worked out only for the rows that are shown. */

import { choice } from '../../commands/options.ts';
import { t } from '../../messages/wording.ts';
import { type Boilerplate, boilerplateOf } from '../../search/repeats/boilerplate.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { entryOf } from '../../store/format/cell.ts';
import type { Grouping } from '../../store/segments/tally.ts';

/** Finding boilerplate takes a pass over every sentence, which in a larger corpus would cost many times the list itself. */
const MOST_WORDS = 10_000_000;

export const boilerplateOption = choice(
  t(
    "When to give each row's share of boilerplate; auto does in a corpus of up to 10 million words",
    'Quando dar a parcela de texto padrão de cada linha; auto a dá em corpus de até 10 milhões de palavras',
  ),
  ['auto', 'always', 'never'],
  'auto',
);

export const BOILERPLATE_COLUMN = t(
  'The share of its frequency, from 0 to 1, in sentences that stand in three documents or more',
  'A parcela de sua frequência, de 0 a 1, em frases que estão em três documentos ou mais',
);

type Asked = { boilerplate: 'auto' | 'always' | 'never' };

export function boilerplateFor({ store }: Subcorpus, { boilerplate }: Asked): Boilerplate | undefined {
  const isSmall = store.words <= MOST_WORDS;
  return boilerplate === 'always' || (boilerplate === 'auto' && isSmall) ? boilerplateOf(store) : undefined;
}

/** Rows of single items, which `grouping` counted, with their shares. */
export function withBoilerplate<Row extends { item: string; frequency: number }>(
  rows: Row[],
  scope: Subcorpus,
  grouping: Grouping,
  options: Asked,
): (Row & { boilerplate?: number })[] {
  const boilerplate = rows.length > 0 && boilerplateFor(scope, options);
  if (!boilerplate) return rows;
  const { strings } = scope.store.lexicon;
  const items = rows.map(({ item }) => strings.find(item));
  const counts = new Int32Array(strings.size);
  for (const part of scope.walk()) {
    const positions = boilerplate.in(part);
    const cells = part.segment.cellsAt(positions);
    for (let i = 0; i < positions.length; i++) counts[grouping[entryOf(cells[positions[i]])]]++;
  }
  return rows.map((row, i) => ({ ...row, boilerplate: row.frequency > 0 ? counts[items[i]] / row.frequency : 0 }));
}
