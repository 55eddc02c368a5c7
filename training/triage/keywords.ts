/**
 * The keyword rules that the model is compared with. CVM's analysts search the subject with a wide list of words,
 * which Shu (2021) does not give, so these are ours: one as wide, and one as exact as we could make it beforehand.
 */
import type { Item } from './sample.ts';

export const KEYWORD_RULES = {
  wide: [
    /incorpora|fusao|cisao|reorganiza|reestrutura|societari|combinacao|aquisicao|laudo/,
    /capital|subscri|emissao de acoes|bonifica|preferencia|sobras/,
  ],
  exact: [
    /incorporacao|\bfusao|\bcisao|reorganizacao|combinacao de negocios/,
    /aumento (d[eo] )?capital|subscricao|capitalizacao|bonificacao/,
  ],
};

/** A filing with no subject is searched in its text. */
export function keywordClass([reorganisation, increase]: RegExp[], { subject, text }: Item): string {
  const plain = (subject || text).normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return reorganisation.test(plain) ? 'reorganisation' : increase.test(plain) ? 'capital-increase' : 'other';
}
