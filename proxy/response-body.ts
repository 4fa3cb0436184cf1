import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { brotliCompress, brotliDecompressSync, constants, gzip } from 'node:zlib';

export type ContentEncoding = 'br' | 'gzip';

/** Quality 4 compresses a 25 MB response 30-fold in 100 ms; higher qualities cost far more time than they save. */
const FAST_BROTLI_QUALITY = 4;

export const computeDigest = (content: Uint8Array | string): string =>
  createHash('sha256').update(content).digest('base64url').slice(0, 22);

/** Runs in libuv's thread pool. A large `chunkSize` avoids an event loop iteration for every 16 kB of output. */
async function compressBytes(
  bytes: Uint8Array,
  encoding: ContentEncoding,
  brotliQuality = FAST_BROTLI_QUALITY,
): Promise<Uint8Array> {
  const chunkSize = Math.max(1024, bytes.length >> 4);
  const params = { [constants.BROTLI_PARAM_QUALITY]: brotliQuality, [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length };
  const output = await (encoding === 'gzip'
    ? promisify(gzip)(bytes, { chunkSize, level: 5 })
    : promisify(brotliCompress)(bytes, { chunkSize, params }));
  // `output` may be a view of a whole chunk, all of which would be retained and copied between threads.
  return new Uint8Array(output);
}

/** A large text that the HTTP thread holds only in compressed form. */
export interface CompressedBody {
  digest: string;
  /** Before compression. */
  byteLength: number;
  br: Uint8Array;
  gzip: Uint8Array;
}

export async function compressBody(bytes: Uint8Array, digest = computeDigest(bytes)): Promise<CompressedBody> {
  const [br, gzipped] = await Promise.all([compressBytes(bytes, 'br'), compressBytes(bytes, 'gzip')]);
  return { digest, byteLength: bytes.length, br, gzip: gzipped };
}

/** Decompresses into a single chunk, which avoids a second copy of the text. */
export const decompressText = ({ br, byteLength }: CompressedBody): string =>
  brotliDecompressSync(br, { chunkSize: byteLength + constants.Z_MIN_CHUNK }).toString();

/** An HTTP response body that is compressed at most once per encoding. */
export class ResponseBody {
  readonly digest: string;
  /** The uncompressed bytes; null for a `CompressedBody`. */
  readonly plain: Uint8Array | null;
  readonly compressed: CompressedBody | null;
  /** An upper bound on its memory use, including encodings that are not computed yet. */
  readonly sizeBytes: number;
  readonly #encodings: Partial<Record<ContentEncoding, Promise<Uint8Array>>> = {};
  readonly #brotliQuality: number | undefined;

  constructor(content: CompressedBody | Uint8Array | string, brotliQuality?: number) {
    this.#brotliQuality = brotliQuality;
    if (typeof content === 'object' && 'digest' in content) {
      this.plain = null;
      this.compressed = content;
      this.digest = content.digest;
      this.sizeBytes = content.br.length + content.gzip.length;
    } else {
      this.plain = typeof content === 'string' ? Buffer.from(content) : content;
      this.compressed = null;
      this.digest = computeDigest(this.plain);
      this.sizeBytes = 2 * this.plain.length;
    }
  }

  async getEncodedBytes(encoding: ContentEncoding): Promise<Uint8Array> {
    if (this.compressed) return this.compressed[encoding];
    this.#encodings[encoding] ??= compressBytes(this.plain as Uint8Array, encoding, this.#brotliQuality);
    return this.#encodings[encoding];
  }
}
