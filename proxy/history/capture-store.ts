import type { CaptureManifest } from '../../src/core/api/status.ts';
import type { Capture } from '../../src/core/model/capture.ts';
import { type CompressedBody, decompressText } from '../response-body.ts';

/** A page that is still reading one capture when the next is stored can finish. */
const RETAINED_CAPTURE_COUNT = 3;

export interface StoredCapture {
  manifest: CaptureManifest;
  /** The bodies that `manifest` refers to, by digest. */
  bodies: Map<string, CompressedBody>;
}

export function decompressCapture({ manifest, bodies }: StoredCapture): Capture {
  const responses = Object.entries(manifest.responses).map(([endpointName, { digest, ...metadata }]) => [
    endpointName,
    { ...metadata, text: decompressText(bodies.get(digest) as CompressedBody) },
  ]);
  return { ...manifest, responses: Object.fromEntries(responses) };
}

/** The most recent captures of one cluster, compressed, in memory. Captures share the bodies that did not change. */
export class CaptureStore {
  /** Newest first. */
  #captures: StoredCapture[] = [];

  /** `newBodies` must hold each body of `manifest` whose digest is not in `listDigests()`. */
  addCapture(manifest: CaptureManifest, newBodies: CompressedBody[]): StoredCapture {
    const bodies = new Map(newBodies.map((body) => [body.digest, body]));
    for (const { digest } of Object.values(manifest.responses)) {
      if (!bodies.has(digest)) bodies.set(digest, this.findBody(digest) as CompressedBody);
    }
    const capture = { manifest, bodies };
    this.#captures = [capture, ...this.#captures].slice(0, RETAINED_CAPTURE_COUNT);
    return capture;
  }

  findCapture(captureId: string): StoredCapture | undefined {
    return this.#captures.find(({ manifest }) => manifest.id === captureId);
  }

  findBody(digest: string): CompressedBody | undefined {
    return this.#captures.find(({ bodies }) => bodies.has(digest))?.bodies.get(digest);
  }

  listDigests(): string[] {
    return this.#captures.flatMap(({ bodies }) => [...bodies.keys()]);
  }
}
