import { gzipSync } from 'node:zlib';
import { createFileError } from '../../proxy/file-error.ts';
import { DEFAULT_SETTINGS } from '../../proxy/settings.ts';
import { openSource } from '../../proxy/upstream/open-source.ts';
import { takeSnapshot } from '../../proxy/upstream/take-snapshot.ts';
import { resolveSingleCluster, type SourceOptions } from '../sources.ts';
import { printText, printToStderr } from '../terminal/output.ts';
import { writeFileAtomically } from '../write-file.ts';

/** Writes a snapshot to `outputPath`, or to stdout if that is "-". Returns the exit code. */
export async function runCaptureCommand(options: SourceOptions, outputPath: string): Promise<number> {
  const source = await openSource(await resolveSingleCluster(options), DEFAULT_SETTINGS.refreshMs);
  const { text, warnings } = await takeSnapshot(source, (await source.pollForCommand()).capture);
  for (const warning of warnings) printToStderr(warning);
  if (outputPath === '-') {
    printText(text.trimEnd());
  } else {
    await writeFileAtomically(outputPath, /\.gz$/i.test(outputPath) ? gzipSync(text) : text).catch((error) => {
      throw createFileError('write', outputPath, error);
    });
    printToStderr(`Saved cluster ${source.name}; open it with: vacancy --snapshot ${outputPath}`);
  }
  return 0;
}
