import { useRouter, useSearch } from '@tanstack/react-router';
import { type ReactNode, useMemo } from 'react';
import { Anchor, type AnchorProps } from '../components/anchor.tsx';
import type { Link, Params, ViewName } from '../core/model/link.ts';
import { formatParams } from '../data/params.ts';
import { useCluster } from '../data/views.ts';

/** The path prefix under which the proxy serves the page, with a trailing slash. */
export const BASE_PATH = new URL(document.baseURI).pathname;

export const buildPageHref = (path: string, params: Params = {}): string => BASE_PATH + path + formatParams(params);

export const buildViewHref = (cluster: string, { view, params }: Link): string =>
  buildPageHref(`c/${encodeURIComponent(cluster)}${view === 'overview' ? '' : `/${view}`}`, params);

export const buildNodeHref = (cluster: string, id: string, params: Params = {}): string =>
  buildPageHref(`c/${encodeURIComponent(cluster)}/nodes/${encodeURIComponent(id)}`, params);

interface ViewParams {
  params: Params;
  /** Merges `change` into the parameters and pushes a history entry. An undefined value removes a parameter. */
  pushParams(change: Params): void;
  /** Merges `change` and replaces the current history entry. For text input. */
  replaceParams(change: Params): void;
}

/** Reads and updates the view's state, which is stored in the URL's query string. */
export function useViewParams(): ViewParams {
  const router = useRouter();
  const params = useSearch({ strict: false }) as Params;
  return useMemo(() => {
    const updateParams = (change: Params, replace: boolean): void =>
      void router.navigate({
        to: '.',
        search: (previousParams: Params) => ({ ...previousParams, ...change }),
        replace,
        resetScroll: false,
      });
    return {
      params,
      pushParams: (change) => updateParams(change, false),
      replaceParams: (change) => updateParams(change, true),
    };
  }, [router, params]);
}

/** A link to a view of the current cluster. A core `Link` can be spread into its props. */
export function ViewLink({ view, params = {}, ...rest }: AnchorProps & { view: ViewName; params?: Params }): ReactNode {
  return <Anchor {...rest} href={buildViewHref(useCluster().name, { view, params })} />;
}

export function NodeLink({ id, params, ...rest }: AnchorProps & { id: string; params?: Params }): ReactNode {
  return <Anchor {...rest} href={buildNodeHref(useCluster().name, id, params)} />;
}
