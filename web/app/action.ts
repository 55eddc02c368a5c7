import { useState } from 'preact/hooks';
import type { Failure } from './api.ts';
import { failureOf } from './api.ts';

export interface Action {
  busy: boolean;
  failure?: Failure;
  attempt(work: () => Promise<unknown>): Promise<void>;
}

/** Work that the user starts, such as saving or downloading, with its failure kept for the page to show. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'attempt'>>({ busy: false });
  const attempt: Action['attempt'] = async (work) => {
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, failure: failureOf(error) });
    }
  };
  return { ...state, attempt };
}
