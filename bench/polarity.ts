/** Sign accuracy and coverage on the Portuguese Financial PhraseBank, with our lexicon and with OpLexicon under the same rules. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { library } from './library.ts';
import { printTable } from './measure.ts';

export async function scorePolarity(data: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'cvmcorpus-polarity-'));
  const db = join(folder, 'phrasebank.db');
  await library.build({ paths: [join(data, 'labelled/phrasebank-pt.csv')], textColumn: 'text_pt', language: 'pt', db });
  const corpus = library.openCorpus(db);
  const rows: (string | number)[][] = [];
  for (const [name, lexicon] of [
    ['financial', 'financial'],
    ['OpLexicon 3', join(data, 'lexicons/oplexicon-v3.txt')],
  ]) {
    const signs = async (label: string): Promise<number[]> =>
      (await corpus.tone({ where: `y=${label}`, per: 'document', lexicon })).rows.map(({ score }) =>
        Math.sign(score ?? 0),
      );
    const [positive, negative, neutral] = [await signs('positive'), await signs('negative'), await signs('neutral')];
    const share = (all: number[], sign: number): number =>
      (100 * all.filter((one) => one === sign).length) / all.length;
    const agreement = [...positive, ...negative.map((sign) => -sign)];
    const accuracy = (all: number[], sign: number): number => share(all.filter(Boolean), sign);
    rows.push([
      name,
      agreement.length,
      100 - share(agreement, 0),
      accuracy(agreement, 1),
      accuracy(positive, 1),
      accuracy(negative, -1),
      share(neutral, 0),
    ]);
  }
  printTable(
    [
      'lexicon',
      'polar sentences',
      'given a sign, %',
      'right, %',
      'right of the positive, %',
      'right of the negative, %',
      'neutral ones given none, %',
    ],
    rows,
  );
  corpus.close();
  rmSync(folder, { recursive: true });
}
