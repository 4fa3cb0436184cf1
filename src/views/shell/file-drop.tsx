import { FileUp } from 'lucide-react';
import { type ReactNode, type RefObject, useCallback, useEffect, useState } from 'react';
import { usePushHistory } from '../../components/anchor.tsx';
import { Banner } from '../../components/states.tsx';
import { openFile } from '../../data/files.ts';
import { buildViewHref } from '../../features/navigation.tsx';

/** Opens a snapshot file that is dropped anywhere on the page, or selected in the file input of `inputRef`. */
export function FileDrop({ inputRef }: { inputRef: RefObject<HTMLInputElement | null> }): ReactNode {
  const navigate = usePushHistory();
  const [isDragging, setIsDragging] = useState(false);
  const [progress, setProgress] = useState<{ name: string; error?: string } | null>(null);

  const openSnapshot = useCallback(
    async (file: File | undefined) => {
      if (!file) return;
      setProgress({ name: file.name });
      try {
        navigate(buildViewHref(await openFile(file), { view: 'overview', params: {} }));
        setProgress(null);
      } catch (error) {
        setProgress({ name: file.name, error: (error as Error).message });
      }
    },
    [navigate],
  );

  useEffect(() => {
    const controller = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      const handleDrag = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setIsDragging(type === 'dragover' || (type === 'dragleave' && event.relatedTarget !== null));
        if (type === 'drop') void openSnapshot(event.dataTransfer.files[0]);
      };
      window.addEventListener(type, handleDrag, controller);
    }
    return () => controller.abort();
  }, [openSnapshot]);

  return (
    <>
      <input
        ref={inputRef}
        type="file"
        hidden
        onChange={({ target }) => {
          void openSnapshot(target.files?.[0]);
          // Without a reset, selecting the same file again fires no change event.
          target.value = '';
        }}
      />
      {progress && !progress.error && <Banner tone="info">Opening {progress.name}…</Banner>}
      {progress?.error && (
        <Banner tone="broken">
          <strong className="font-semibold">Cannot open {progress.name}.</strong> {progress.error}{' '}
          <button type="button" className="underline" onClick={() => setProgress(null)}>
            Dismiss
          </button>
        </Banner>
      )}
      {isDragging && (
        <div className="pointer-events-none fixed inset-3 z-50 flex flex-col items-center justify-center gap-2 rounded-2xl border-2 border-dashed border-link bg-surface/95">
          <FileUp aria-hidden className="size-8 text-link" />
          <p className="text-lg font-semibold">Drop a snapshot or a saved response</p>
          <p className="text-faint">It opens in this tab and is not uploaded.</p>
        </div>
      )}
    </>
  );
}
