import { expect, test } from 'vitest';
import { lowerDefinedTerms } from '../../../src/annotate/portuguese/defined-terms.ts';

test.each([
  ['A Companhia emitiu Debêntures', 'A companhia emitiu debêntures'],
  ['o Conselho de Administração de a Vale', 'o conselho de administração de a Vale'],
  ['as AÇÕES ORDINÁRIAS', 'as ações ordinárias'],
  ['Ontem o Conselho votou', 'Ontem o conselho votou'],
  ['Eleição de o Conselho', 'Eleição de o conselho'],
  ['a Companhia Siderúrgica Nacional', 'a Companhia Siderúrgica Nacional'],
  ['a Comissão de Valores Mobiliários e a Companhia', 'a Comissão de Valores Mobiliários e a companhia'],
])('%s', (written, read) => {
  expect(lowerDefinedTerms(written.split(' ')).join(' ')).toBe(read);
});
