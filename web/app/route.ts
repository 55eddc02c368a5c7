/** All state lives in the address. The page reads it here, and changes it only by following a link. */
import { useEffect, useReducer } from 'preact/hooks';

/** What a link or a request may hold. What is undefined or an empty list is left out. */
export type Params = Record<string, string | number | boolean | string[] | undefined>;

/** The drawers keep their state under these prefixes. */
export type Drawer = 'lines' | 'doc';

const current = (): URLSearchParams => new URLSearchParams(location.search);
export const param = (name: string): string | undefined => current().get(name) ?? undefined;
export const params = (name: string): string[] => current().getAll(name);

export function queryString(values: Params, search = new URLSearchParams()): string {
  for (const [name, value] of Object.entries(values)) {
    search.delete(name);
    for (const one of [value ?? []].flat()) search.append(name, String(one));
  }
  return `?${search}`;
}

/** This address, with some values changed. */
export const link = (changes: Params): string => queryString(changes, current());

/** The same for changes that make another result, which starts at its first page. */
export const change = (changes: Params): string => link({ offset: undefined, ...changes });

/** Another view, of the same subcorpus and query unless `values` says otherwise. */
export function viewLink(view: string, values: Params = {}): string {
  return queryString({ corpus: param('corpus'), view, query: params('query'), where: params('where'), ...values });
}

export function drawerParams(drawer: Drawer): Record<string, string[]> {
  const names = [...current().keys()].filter((name) => name.startsWith(`${drawer}.`));
  return Object.fromEntries(names.map((name) => [name.slice(drawer.length + 1), params(name)]));
}

/** Opens a drawer with these values and no others or, given none, closes it. */
export function drawerLink(drawer: Drawer, values: Params = {}): string {
  const cleared: Params = Object.fromEntries(Object.keys(drawerParams(drawer)).map((name) => [name, undefined]));
  const all = Object.entries({ ...cleared, ...values }).map(([name, value]) => [`${drawer}.${name}`, value]);
  return link(Object.fromEntries(all));
}

export function go(address: string, { replace = false } = {}): void {
  if (address === location.search) return;
  history[replace ? 'replaceState' : 'pushState'](null, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
}

/** Draws the component again whenever the address changes. */
export function useRoute(): void {
  const [, redraw] = useReducer<number, unknown>((count) => count + 1, 0);
  useEffect(() => {
    addEventListener('popstate', redraw);
    return () => removeEventListener('popstate', redraw);
  }, []);
}

/** Links stay real links, so they open in new tabs too, but a plain click does not load the page again. */
export function followLinks(): void {
  addEventListener('click', (event) => {
    const address = (event.target as Element).closest?.('a')?.getAttribute('href');
    if (!address?.startsWith('?') || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(address);
  });
}
