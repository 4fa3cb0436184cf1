import { useEffect, useState } from 'react';

const STATUS_DURATION_MS = 2000;

/** Uses `execCommand`, since `navigator.clipboard` is undefined on plain HTTP. Returns whether it succeeded. */
function writeClipboard(text: string): boolean {
  const focusedElement = document.activeElement as HTMLElement | null;
  const textarea = Object.assign(document.createElement('textarea'), {
    value: text,
    className: 'fixed top-0 opacity-0',
  });
  document.body.append(textarea);
  textarea.select();
  const isCopied = document.execCommand('copy');
  textarea.remove();
  focusedElement?.focus();
  return isCopied;
}

interface ClipboardState {
  /** Whether the last `copyText` call succeeded. Null before it, and again after `STATUS_DURATION_MS`. */
  isCopied: boolean | null;
  statusText: string | null;
  copyText(text: string): void;
}

export function useClipboard(): ClipboardState {
  const [isCopied, setIsCopied] = useState<boolean | null>(null);
  useEffect(() => {
    if (isCopied === null) return;
    const timer = setTimeout(setIsCopied, STATUS_DURATION_MS, null);
    return () => clearTimeout(timer);
  }, [isCopied]);
  const statusText = isCopied === null ? null : isCopied ? 'Copied' : 'Not copied';
  return { isCopied, statusText, copyText: (text) => setIsCopied(writeClipboard(text)) };
}
