import { useRouter } from '@tanstack/react-router';
import { type ComponentProps, type MouseEvent, type ReactNode, useCallback } from 'react';

/** Returns a function that pushes `href` to the router's history. `href` includes the base path. */
export function usePushHistory(): (href: string) => void {
  const { history } = useRouter();
  return useCallback((href) => history.push(href), [history]);
}

export type AnchorProps = Omit<ComponentProps<'a'>, 'href'>;

/** An anchor with client-side navigation. Tables contain hundreds, so it does not subscribe to router state. */
export function Anchor({ href, onClick, className = 'link', ...rest }: AnchorProps & { href: string }): ReactNode {
  const navigate = usePushHistory();
  const handleClick = (event: MouseEvent<HTMLAnchorElement>): void => {
    onClick?.(event);
    if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(href);
  };
  return <a {...rest} href={href} className={className} onClick={handleClick} />;
}
