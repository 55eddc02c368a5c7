import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readModel } from '../../../src/annotate/portuguese/model.ts';
import { Morphology } from '../../../src/annotate/portuguese/morphology.ts';

const data = readModel().morphology;
const morphology = new Morphology(data);

test('a form has the lemmas that a search of every stem finds', () => {
  const ranks = fc.nat(data.stems.length - 1);
  const forms = fc.tuple(ranks, fc.nat(), fc.constantFrom('', '', 's', 'x')).map(([rank, choice, tail]) => {
    const endings = Object.keys(data.paradigms[data.paradigmOfStem[rank]].endings);
    return data.stems[rank] + endings[choice % endings.length] + tail;
  });
  fc.assert(
    fc.property(forms, (form) => {
      const expected = [...data.stems.keys()].filter(
        (rank) =>
          form.startsWith(data.stems[rank]) &&
          Object.hasOwn(data.paradigms[data.paradigmOfStem[rank]].endings, form.slice(data.stems[rank].length)),
      );
      const found = morphology.analyse(form).map(({ rank }) => rank);
      expect(found.sort((a, b) => a - b)).toEqual(expected);
    }),
    { seed: 1, numRuns: 60, examples: [['foi'], ['é'], [''], ['constructor']] },
  );
});
