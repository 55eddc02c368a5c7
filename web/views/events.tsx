/** Mergers and capital increases: those that the texts state, and the filings that most likely tell of one. */
import type { ComponentChildren, VNode } from 'preact';
import { documentLink } from '../app/links.ts';
import type { Answered } from '../app/request.ts';
import { link } from '../app/route.ts';
import { valueName } from '../language/labels.ts';
import { counted, day, number, t } from '../language/locale.ts';
import { PAGE, Pager } from '../parts/lines.tsx';
import { analysisView, List } from './list-view.tsx';

type Event = Answered<'extract'>['rows'][number];

function markedSentence({ sentence, marks = [] }: Event): ComponentChildren[] {
  let done = 0;
  const parts = marks
    .toSorted((a, b) => a.start - b.start)
    .flatMap(({ start, end }) => {
      if (start < done) return [];
      const before = sentence.slice(done, start);
      done = end;
      return [before, <mark key={start}>{sentence.slice(start, end)}</mark>];
    });
  return [...parts, sentence.slice(done)];
}

function headline({ type, acquirer, acquired, shares, security }: Event): string {
  const unnamed = t('a company not named', 'empresa não identificada');
  if (type === 'merger') return `${acquirer ?? unnamed} ${t('absorbs', 'incorpora')} ${acquired ?? unnamed}`;
  return shares ? `${valueName(type)}: ${number(shares)} ${valueName(security ?? 'shares')}` : valueName(type);
}

function EventLine({ event }: { event: Event }): VNode {
  return (
    <li>
      <span class="source">
        <span>{event.company ?? event.document}</span> <span>{day(event.date ?? '')}</span>
      </span>
      <div class="text">
        <a class="hit" href={documentLink(event)}>
          {headline(event)}
        </a>
        <p lang="pt">{markedSentence(event)}</p>
      </div>
    </li>
  );
}

export const Events = analysisView({
  analysis: 'extract',
  main: ['type'],
  without: ['marks'],
  defaults: () => ({ marks: true, limit: PAGE }),
  facts: ({ summary }) => [
    counted(summary.documents, 'document'),
    `${t('Mergers', 'Incorporações')}: ${number(summary.mergers)}`,
    `${t('Capital increases', 'Aumentos de capital')}: ${number(summary.capitalIncreases)}`,
  ],
  body: ({ rows, summary, method }) => (
    <>
      <ol class="card lines events">
        {rows.map((event, i) => (
          <EventLine key={i} event={event} />
        ))}
      </ol>
      <Pager offset={method.options.offset} size={PAGE} total={summary.rows} linkOf={(offset) => link({ offset })} />
    </>
  ),
});

export const Triage = analysisView({
  analysis: 'triage',
  main: ['model'],
  facts: ({ summary }) => [counted(summary.rows, 'document')],
  body: (result) => (
    <List<'triage'>
      stacked
      result={result}
      columns={[
        { key: 'document', width: 330 },
        'relevance',
        {
          key: 'predicted',
          name: t('Likeliest class', 'Classe mais provável'),
          cell: ({ predicted }) => valueName(predicted),
        },
        { key: 'words', name: t('Because of', 'Por causa de'), width: 380 },
      ]}
      bars="relevance"
      linkOf={documentLink}
      caption={t(
        "These are a model's guesses. Read a document before relying on one.",
        'São estimativas de um modelo. Leia o documento antes de confiar numa delas.',
      )}
    />
  ),
});
