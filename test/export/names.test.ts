import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distinctNames, fileStem } from '../../src/export/names.ts';

test('no name is given out twice, in any case', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('a', 'A', 'a_2', 'a_3', 'a_2_2', 'b')), (names) => {
      const given = names.map(distinctNames(['b']));
      expect(new Set(['b', ...given.map((name) => name.toLowerCase())]).size).toBe(names.length + 1);
    }),
    { seed: 1 },
  );
  expect(['a', 'b', 'A', 'a'].map(distinctNames())).toEqual(['a', 'b', 'A_2', 'a_3']);
});

test.each([
  ['2019/ata.PDF', '2019_ata'],
  ['../../x', '_.._.._x'],
  ['C:\\a?.txt', 'C__a_'],
  ['NUL.txt', '_NUL'],
  ['=1+1', '_=1+1'],
  ['.txt', '_'],
  ['ç'.repeat(300), 'ç'.repeat(50)],
])('%s is the file %s', (name, stem) => expect(fileStem(name)).toBe(stem));
