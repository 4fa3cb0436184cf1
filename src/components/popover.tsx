import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';

const MARGIN_PX = 8;

interface PopoverProps {
  /** The accessible name of the panel. */
  label: string;
  /** The content of the button that opens the panel. */
  trigger: ReactNode;
  triggerClassName?: string;
  /** Sets the panel's width and padding. */
  className?: string;
  /** Rendered only while open. */
  children(close: () => void): ReactNode;
}

/** A panel under a button. The browser closes it on Escape or an outside click, and restores the focus. */
export function Popover({
  label,
  trigger,
  triggerClassName = 'button',
  className = 'w-72 p-3',
  children,
}: PopoverProps): ReactNode {
  const panelId = useId();
  const buttonRef = useRef<HTMLButtonElement>(null);
  const panelRef = useRef<HTMLDivElement>(null);
  const [isOpen, setIsOpen] = useState(false);

  useLayoutEffect(() => {
    if (!isOpen || !buttonRef.current || !panelRef.current) return;
    const { left, bottom } = buttonRef.current.getBoundingClientRect();
    const maxLeft = document.documentElement.clientWidth - panelRef.current.offsetWidth - MARGIN_PX;
    panelRef.current.style.left = `${scrollX + Math.max(MARGIN_PX, Math.min(left, maxLeft))}px`;
    panelRef.current.style.top = `${scrollY + bottom + MARGIN_PX / 2}px`;
  }, [isOpen]);

  return (
    <>
      <button ref={buttonRef} type="button" popoverTarget={panelId} aria-haspopup="dialog" className={triggerClassName}>
        {trigger}
      </button>
      <div
        ref={panelRef}
        id={panelId}
        popover="auto"
        role="dialog"
        aria-label={label}
        onToggle={(event) => event.target === panelRef.current && setIsOpen(event.newState === 'open')}
        className={`floating absolute max-w-[calc(100vw-1rem)] font-normal whitespace-normal empty:opacity-0 ${className}`}
      >
        {isOpen && children(() => panelRef.current?.hidePopover())}
      </div>
    </>
  );
}
