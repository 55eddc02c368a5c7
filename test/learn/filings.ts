import { seeded } from '../../src/stats/random.ts';

const CUES = {
  fusão: ['incorporação', 'protocolo', 'laudo', 'acervo'],
  aumento: ['subscrição', 'sobras', 'preferência', 'integralização'],
  outro: ['dividendos', 'renúncia', 'auditoria', 'debêntures'],
};
const FILLER =
  'companhia conselho reunião acionistas mercado aprovou informa nesta data ordem proposta diretoria'.split(' ');

/** A table of invented filings, half of them `outro`. `noise` is a label that no text tells. */
export function filingsTable(count: number, seed: number): string {
  const random = seeded(seed);
  const pick = (words: string[]) => words[Math.floor(random() * words.length)];
  const rows = Array.from({ length: count }, (_, i) => {
    const label = (['outro', 'fusão', 'outro', 'aumento'] as const)[i % 4];
    const words = Array.from({ length: 40 }, (_, place) =>
      place % 8 === 0 ? pick(CUES[label]) : place % 3 ? pick(FILLER) : `item${Math.floor(600 * random())}`,
    );
    return [
      label,
      pick(['sim', 'não']),
      i < 0.75 * count ? 'train' : 'test',
      `Empresa ${i % 7}`,
      `A ${words.join(' ')}.`,
    ].join(',');
  });
  return ['label,noise,part,company,text', ...rows].join('\n');
}
