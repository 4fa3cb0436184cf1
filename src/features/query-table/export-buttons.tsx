import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ExportTable } from './export.ts';

const MIME_TYPES = { csv: 'text/csv', json: 'application/json' };

type ExportFormat = keyof typeof MIME_TYPES;

interface ExportButtonsProps {
  /** Without the extension. */
  fileName: string;
  fetchAll(): Promise<ExportTable>;
}

export function ExportButtons({ fileName, fetchAll }: ExportButtonsProps): ReactNode {
  const { mutate, isPending, error } = useMutation({
    networkMode: 'always',
    mutationFn: async (format: ExportFormat) => {
      const [{ serializeCsv, serializeJson }, table] = await Promise.all([import('./export.ts'), fetchAll()]);
      const href = URL.createObjectURL(
        new Blob([(format === 'csv' ? serializeCsv : serializeJson)(table)], { type: MIME_TYPES[format] }),
      );
      Object.assign(document.createElement('a'), { href, download: `${fileName}.${format}` }).click();
      URL.revokeObjectURL(href);
    },
  });
  return (
    <div className="flex items-center">
      {(['csv', 'json'] as const).map((format) => (
        <button
          key={format}
          type="button"
          aria-label={`Export ${format.toUpperCase()}`}
          className={`ghost-button ${isPending ? 'cursor-progress' : ''}`}
          onClick={() => mutate(format)}
        >
          <Download aria-hidden className="size-4" />
          {format.toUpperCase()}
        </button>
      ))}
      {error && (
        <p role="alert" className="text-xs text-broken-ink">
          The export failed: {error.message}
        </p>
      )}
    </div>
  );
}
