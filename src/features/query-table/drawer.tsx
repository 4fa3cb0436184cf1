import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useViewParams } from '../navigation.tsx';

interface DrawerProps {
  /** The URL parameter that opens the drawer. */
  name: string;
  /** The type of the displayed entity, such as "Role". */
  kind: string;
  title: string;
  children: ReactNode;
}

/** A non-modal side panel with the details of one table row. */
export function Drawer({ name, kind, title, children }: DrawerProps): ReactNode {
  const { pushParams } = useViewParams();
  const panelRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const previousFocus = document.activeElement;
    panelRef.current?.focus({ preventScroll: true });
    return () => {
      if (previousFocus instanceof HTMLElement && document.activeElement === document.body)
        previousFocus.focus({ preventScroll: true });
    };
  }, []);
  const closeDrawer = (): void => pushParams({ [name]: undefined });
  return (
    <div
      ref={panelRef}
      role="dialog"
      aria-label={`${kind} ${title}`}
      tabIndex={-1}
      onKeyDown={(event) => event.key === 'Escape' && closeDrawer()}
      className="floating fixed inset-x-2 top-16 bottom-2 z-30 flex flex-col outline-none sm:left-auto sm:w-[30rem]"
    >
      <div className="flex items-start justify-between gap-4 border-b py-3 pr-3 pl-5">
        <div className="min-w-0">
          <p className="text-xs text-faint">{kind}</p>
          <h2 className="text-lg font-semibold wrap-anywhere">{title}</h2>
        </div>
        <button type="button" aria-label="Close" className="ghost-button" onClick={closeDrawer}>
          <X aria-hidden className="size-4" />
        </button>
      </div>
      <div className="flex flex-col gap-5 overflow-y-auto overscroll-contain p-5">{children}</div>
    </div>
  );
}
