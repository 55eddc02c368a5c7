import type { ComponentChildren, VNode } from 'preact';
import type { Failure } from '../app/api.ts';
import { useSite } from '../app/site.ts';
import { language, t } from '../language/locale.ts';
import { inPortuguese } from '../language/messages.ts';
import { Icon } from './icon.tsx';

/** A message of the API, in the reader's language where the page knows it. */
export function Message({ text }: { text: string }): VNode {
  return <span>{(language === 'pt' && inPortuguese(text)) || text}</span>;
}

/** Why something failed. A mistake in `query` is marked where it lies. */
export function Problem({
  failure,
  query,
  children,
}: {
  failure?: Failure;
  query?: string;
  children?: ComponentChildren;
}): VNode | null {
  if (!failure) return null;
  const { error, hint, offset } = failure;
  // The fault may lie in another query of the request, such as a filter's, and then the message itself shows the place.
  const [, line = '', caret = ''] = error.split('\n');
  const isOwn = offset !== undefined && query?.replace(/\s/g, ' ').includes(line.slice(2));
  const [text, at] = isOwn ? [query ?? '', offset] : [line.slice(2), caret.length - 3];
  return (
    <div class="problem" role="alert">
      {hint !== undefined && (
        <code>
          {text.slice(0, at)}
          <mark>{text[at] ?? ' '}</mark>
          {text.slice(at + 1)}
        </code>
      )}
      <Message text={hint ?? error} />
      {children}
    </div>
  );
}

export function Blank({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="blank">
      <p class="blank-title">{title}</p>
      {children}
    </div>
  );
}

/** Stands where a change would be made, on a server that allows none. */
export function ReadOnly({ action }: { action: string }): VNode {
  const { loopback } = useSite();
  return (
    <p class="read-only">
      <Icon name="lock" />
      <span>
        {t(`This server is read-only. To ${action}, `, `Este servidor é somente para leitura. Para ${action}, `)}
        {loopback
          ? t('start it again with ', 'inicie-o de novo com ')
          : t('run it on your own computer with ', 'rode-o no seu computador com ')}
        <code>cvmcorpus serve --write</code>.
      </span>
    </p>
  );
}
