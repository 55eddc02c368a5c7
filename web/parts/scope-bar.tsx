import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { parseFilter, rangeText } from '../app/filters.ts';
import { type Run, useAnalysis } from '../app/request.ts';
import { change, params, viewLink } from '../app/route.ts';
import { TIME_FIELDS } from '../app/site.ts';
import { fieldName, LANGUAGES, namer, SECTIONS } from '../language/labels.ts';
import { counted, t } from '../language/locale.ts';
import { Facets } from './facets.tsx';
import { Icon } from './icon.tsx';

export function filterText(filter: string): string {
  const { field, operator, value } = parseFilter(filter);
  if (operator !== '=') return filter;
  if (value === '') return `${fieldName(field)}: –`;
  if (field === 'section' || field === 'language')
    return namer({ ...SECTIONS, ...LANGUAGES, all: t('Every language', 'Todos os idiomas') })(value);
  if (TIME_FIELDS.includes(field)) return rangeText(value);
  return field === 'company' || field === 'category' ? value : `${fieldName(field)}: ${value}`;
}

export const useScope = (): Run<'fields'> => useAnalysis('fields', { field: 'annotator', where: params('where') });

/** The subcorpus that every view works on, and the way to change it. */
export function ScopeBar({ editable }: { editable: boolean }): VNode {
  const [open, setOpen] = useState(false);
  const where = params('where');
  const size = useScope().value?.summary;
  return (
    <section class={editable ? 'scope' : 'scope pinned'} aria-label="Subcorpus">
      <div class="scope-line">
        {editable && (
          <button type="button" class="button toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
            <Icon name="filter" />
            {t('Filter', 'Filtrar')}
          </button>
        )}
        {where.length === 0 && <span>{t('The whole corpus', 'Todo o corpus')}</span>}
        {where.map((filter) => (
          <a
            key={filter}
            class="chip chosen"
            href={change({ where: where.filter((other) => other !== filter) })}
            aria-label={`${t('Remove the filter', 'Remover o filtro')} ${filterText(filter)}`}
          >
            <span>{filterText(filter)}</span>
            <Icon name="close" />
          </a>
        ))}
        {where.length > 1 && <a href={change({ where: undefined })}>{t('Clear', 'Limpar')}</a>}
        <span class="size muted" role="status">
          {size && `${counted(size.documents, 'document')} · ${counted(size.tokens, 'token')}`}
        </span>
      </div>
      {open && editable && (
        <div class="scope-panel">
          <Facets />
          <a href={viewLink('subcorpus')}>{t('Save or download this subcorpus', 'Salvar ou baixar este subcorpus')}</a>
        </div>
      )}
    </section>
  );
}
