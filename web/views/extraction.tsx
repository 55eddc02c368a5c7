/** Who and what the texts name, and what they say of them. */
import { linesLink } from '../app/links.ts';
import { valueName } from '../language/labels.ts';
import { counted, number, t } from '../language/locale.ts';
import { PAGE } from '../parts/lines.tsx';
import { Statements } from '../parts/statements.tsx';
import { analysisView, List } from './list-view.tsx';

export const Mentions = analysisView({
  analysis: 'mentions',
  query: 'words',
  main: ['type'],
  without: ['marks', 'each'],
  facts: ({ summary }) => [counted(summary.rows, 'row'), `${t('Mentions', 'Menções')}: ${number(summary.mentions)}`],
  body: (result) => (
    <List<'mentions'>
      result={result}
      columns={[
        { key: 'entity', name: t('Entity', 'Entidade') },
        { key: 'type', cell: ({ type }) => valueName(type), width: 120 },
        'frequency',
        'documents',
      ]}
      bars="frequency"
      linkOf={({ entity }) => linesLink({ ...result.method.options, language: 'pt' }, { query: entity })}
      caption={t(
        'Found by a model, so some are wrong. Click one to search for its words.',
        'Achadas por um modelo, que às vezes erra. Clique numa delas para buscar suas palavras.',
      )}
    />
  ),
});

export const Triples = analysisView({
  analysis: 'triples',
  query: 'words',
  main: ['arg1', 'relation', 'arg2', 'minConfidence'],
  without: ['marks', 'model'],
  defaults: () => ({ marks: true, limit: PAGE }),
  facts: ({ summary }) => [counted(summary.rows, 'row')],
  body: (result) => (
    <Statements result={result} headline={({ arg1, relation, arg2 }) => [arg1, relation, arg2].join(' → ')} />
  ),
});
