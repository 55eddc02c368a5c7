/** The lines behind a figure, over the view that shows it. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Answered, useAnalysis } from '../app/request.ts';
import { drawerParams, link, params, viewLink } from '../app/route.ts';
import { optionsFor, useSite } from '../app/site.ts';
import { counted, number, t } from '../language/locale.ts';
import { Answer } from '../parts/answer.tsx';
import { CorrectForm, Sign } from '../parts/correct.tsx';
import { Drawer } from '../parts/drawer.tsx';
import { Lines, PAGE, Pager } from '../parts/lines.tsx';
import { Blank } from '../parts/notice.tsx';
import { filterText } from '../parts/scope-bar.tsx';

type Evidence = Answered<'evidence'>['rows'][number];

/** The lexicon is the view's, so that a correction shows at once in both. */
const read = (name: string): string[] => params(name === 'lexicon' ? name : `lines.${name}`);
const pageLink = (offset: number): string => link({ 'lines.offset': offset });
const NONE = <Blank title={t('There are no such lines', 'Não há linhas assim')} />;

function Hits(): VNode {
  const run = useAnalysis('search', optionsFor(useSite(), 'search', { limit: PAGE, context: 16 }, read));
  const [mark] = read('mark');
  const open = (
    <a class="button quiet" href={viewLink('search', { where: undefined, ...drawerParams('lines'), title: undefined })}>
      {t('Sort, sample or code', 'Ordenar, sortear ou codificar')}
    </a>
  );
  return (
    <Answer
      run={run}
      empty={NONE}
      tools={open}
      facts={({ summary }) => [counted(summary.hits, 'line'), counted(summary.documents, 'document')]}
    >
      {({ rows, summary, method }) => (
        <>
          <Lines
            rows={rows}
            wrapped={rows.some(({ match }) => match.length > 40)}
            markOf={() => (mark ? [mark] : undefined)}
          />
          <Pager offset={method.options.offset} size={PAGE} total={summary.rows} linkOf={pageLink} />
        </>
      )}
    </Answer>
  );
}

/** The polar word of `queda (inadimplência)`, and those that it is said of. */
const wordsIn = ({ item, lemma }: Evidence): string[] => [lemma, ...(/\((.+)\)$/.exec(item)?.[1].split(', ') ?? [])];

function Evidence(): VNode {
  const run = useAnalysis('evidence', optionsFor(useSite(), 'evidence', { limit: PAGE, context: 22 }, read));
  const [correcting, setCorrecting] = useState<Evidence>();
  const [saved, setSaved] = useState<string>();
  const done = (text?: string): void => {
    setCorrecting(undefined);
    setSaved(text);
  };
  const extra = (row: Evidence): VNode => (
    <>
      <Sign sign={row.sign}>{row.item}</Sign>
      <button
        type="button"
        class="link"
        aria-expanded={row === correcting}
        onClick={() => setCorrecting(row === correcting ? undefined : row)}
      >
        {t('Correct', 'Corrigir')}
      </button>
      {row === correcting && <CorrectForm words={wordsIn(row)} onDone={done} />}
    </>
  );
  const facts = ({ summary: { positive, negative } }: Answered<'evidence'>): string[] => [
    counted(positive + negative, 'evidence'),
    `${number(positive)} ${t('positive', positive === 1 ? 'positiva' : 'positivas')}`,
    `${number(negative)} ${t('negative', negative === 1 ? 'negativa' : 'negativas')}`,
  ];
  return (
    <>
      {saved && (
        <p class="saved" role="status">
          {t('Saved, and counted again.', 'Salvo e recontado.')} {saved}.{' '}
          <a href={viewLink('corrections')}>{t('My corrections', 'Minhas correções')}</a>
        </p>
      )}
      <Answer run={run} empty={NONE} facts={facts}>
        {({ rows, summary, method }) => (
          <>
            <Lines rows={rows} wrapped markOf={({ word, sign }) => [word, sign]} extra={extra} />
            <Pager offset={method.options.offset} size={PAGE} total={summary.rows} linkOf={pageLink} />
          </>
        )}
      </Answer>
    </>
  );
}

export function LinesDrawer(): VNode {
  return (
    <Drawer name="lines" title={read('title')[0] ?? read('query')[0]} note={read('where').map(filterText).join(' · ')}>
      {read('view')[0] === 'evidence' ? <Evidence /> : <Hits />}
    </Drawer>
  );
}
