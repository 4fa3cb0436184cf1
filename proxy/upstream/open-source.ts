import type { ClusterSettings } from '../settings.ts';
import type { Source } from './source.ts';

/** Throws InputError for an invalid address or file. Loads only the code for `settings.origin`. */
export async function openSource(settings: ClusterSettings, refreshMs: number): Promise<Source> {
  if (settings.origin === 'live') return (await import('./live-source.ts')).createLiveSource(settings, refreshMs);
  if (settings.origin === 'demo') return (await import('./demo-source.ts')).createDemoSource(settings, refreshMs);
  return (await import('./snapshot-source.ts')).openSnapshotSource(settings);
}
