import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDate, parseMonth, parseQuarter, parseYear } from '../../src/text/dates.ts';

test.each([
  ...['2019-03-05', '05/03/2019', '5/3/19', '05.03.2019', '05-03-2019', '2019/3/5', '20190305', '05032019', '43529'],
  ...['2019-03-05T23:10:00-03:00', '05/03/2019 14:30', '5 de março de 2019', '05-mar-19', 'March 5th, 2019'],
  ...['terça-feira, 5 de Março de 2019', '05/03/2019 às 9h30', '5 Mar 2019', '2019-Mar-05', 'Tue, 5 Mar 2019 1:00 PM'],
])('%s is 5 March 2019', (text) => expect(parseDate(text)).toBe('2019-03-05'));

test('keeps only what is given', () => {
  const dates = ['2019', '03/2019', '2019-3', 'mar/19', 'março de 2019', '201903', '1º de maio de 1998'];
  expect(dates.map((text) => parseDate(text)).join(' ')).toBe(
    '2019 2019-03 2019-03 2019-03 2019-03 2019-03 1998-05-01',
  );
});

test.each(['31/02/2019', '13/13/2019', '', 'ontem', '5/3', '19', '2019-00-10', '1/2/3/4', '5 de março', 'marcar 2019'])(
  '"%s" is no date',
  (text) => expect(parseDate(text)).toBeUndefined(),
);

test('any day comes back from either order', () => {
  const days = fc.date({ min: new Date('1970-01-01'), max: new Date('2060-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(days, (date) => {
      const iso = date.toISOString().slice(0, 10);
      const [year, month, day] = iso.split('-').map(Number);
      expect(parseDate(`${day}/${month}/${year}`)).toBe(iso);
      expect(parseDate(`${month}/${day}/${year}`, { monthFirst: true })).toBe(iso);
    }),
    { seed: 1 },
  );
});

test.each([
  '1T19',
  '1t2019',
  '2019-Q1',
  '2019Q1',
  'Q1 2019',
  '1Q19',
  '1º trimestre de 2019',
  '2019/1',
  '2019-T1',
  '1º Tri/19',
])('%s is the first quarter of 2019, whatever the year beside it', (text) =>
  expect(parseQuarter(text, '2020')).toBe('2019-Q1'),
);

test('a quarter or month alone needs its year', () => {
  expect(['4', 'Q4', '4T', '4.0', '5'].map((text) => parseQuarter(text, '2019'))).toEqual([
    ...Array(4).fill('2019-Q4'),
    undefined,
  ]);
  expect(['3', 'março', 'Mar', '03/2019'].map((text) => parseMonth(text, '2019'))).toEqual(Array(4).fill('2019-03'));
  expect([parseQuarter('4'), parseMonth('3'), parseMonth('13', '2019')]).toEqual([undefined, undefined, undefined]);
  expect(['2019', '2.019', '2019.0', '19'].map(parseYear)).toEqual(['2019', '2019', '2019', undefined]);
});
