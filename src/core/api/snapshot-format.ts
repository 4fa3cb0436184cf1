/**
 * The stored snapshot format, and the only mapping between it and `Capture`. Every later release must read version 1,
 * so a key or an enum value of `snapshotSchema` is never renamed or removed.
 */
import * as z from 'zod/mini';
import type { Capture } from '../model/capture.ts';
import { InputError } from '../model/errors.ts';
import { isObject, type JsonObject } from '../model/json.ts';

const FORMAT_NAME = 'vacancy-snapshot';
const FORMAT_VERSION = 1;

/** The range of `Date`. */
const MAX_EPOCH_MS = 8.64e15;

const epochMsSchema = z.number().check(z.gte(-MAX_EPOCH_MS), z.lte(MAX_EPOCH_MS));

export const snapshotSchema = z.object({
  format: z.literal(FORMAT_NAME),
  version: z.literal(FORMAT_VERSION),
  cluster: z.string(),
  kind: z.string(),
  at: epochMsSchema,
  demo: z.boolean(),
  history: z.object({
    since: z.record(z.string(), epochMsSchema),
    peak: z.nullable(z.object({ total: z.record(z.string(), z.nullable(z.number())), at: epochMsSchema })),
  }),
  shapes: z.array(z.object({ name: z.string(), params: z.record(z.string(), z.optional(z.string())) })),
  /** By endpoint name. */
  failures: z.record(
    z.string(),
    z.object({ kind: z.enum(['absent', 'denied', 'too-large', 'failed']), message: z.string() }),
  ),
  /** By endpoint name. A body is stored as text, because parsing it would lose repeated attribute keys. */
  answers: z.record(z.string(), z.object({ text: z.string(), at: epochMsSchema, bytes: z.number() })),
});

type StoredSnapshot = z.infer<typeof snapshotSchema>;

/** A capture without its id, which is not stored. `demo` is true for a capture of a demo cluster. */
export type SnapshotContent = Omit<Capture, 'id'> & { demo: boolean };

const mapValues = <Input, Output>(
  record: Readonly<Record<string, Input>>,
  mapValue: (value: Input) => Output,
): Record<string, Output> => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, mapValue(value)]));

// Both directions name every field, so that a rename in `Capture` changes only its own side of the mapping.

export function serializeSnapshot(content: SnapshotContent): string {
  const { firstSeenAt, peak } = content.history;
  const stored: StoredSnapshot = {
    format: FORMAT_NAME,
    version: FORMAT_VERSION,
    cluster: content.cluster,
    kind: content.kind,
    at: content.fetchedAt,
    demo: content.demo,
    history: { since: firstSeenAt, peak: peak && { total: peak.total, at: peak.observedAt } },
    shapes: content.shapes.map((shape) => ({ name: shape.name, params: shape.params })),
    failures: mapValues(content.failures, (failure) => ({ kind: failure.kind, message: failure.message })),
    answers: mapValues(content.responses, (response) => ({
      text: response.text,
      at: response.fetchedAt,
      bytes: response.byteCount,
    })),
  };
  return `${JSON.stringify(stored, null, 1)}\n`;
}

export const isSnapshotJson = (json: unknown): json is JsonObject => isObject(json) && json.format === FORMAT_NAME;

export const createNewerReleaseError = (): InputError =>
  new InputError('The snapshot comes from a later release of Vacancy; upgrade to open it.');

/** Throws InputError. Unknown keys are dropped. */
export function deserializeSnapshot(json: JsonObject): SnapshotContent {
  if (typeof json.version === 'number' && json.version > FORMAT_VERSION) throw createNewerReleaseError();
  const { data: stored, error } = snapshotSchema.safeParse(json);
  if (error) {
    const fieldPath = error.issues[0]?.path.join('.').slice(0, 60);
    throw new InputError(`The snapshot is damaged: "${fieldPath}" is missing or invalid; capture it again.`);
  }
  const { since: firstSeenAt, peak } = stored.history;
  return {
    cluster: stored.cluster,
    kind: stored.kind,
    fetchedAt: stored.at,
    demo: stored.demo,
    history: { firstSeenAt, peak: peak && { total: peak.total, observedAt: peak.at } },
    shapes: stored.shapes.map((shape) => ({ name: shape.name, params: shape.params })),
    failures: mapValues(stored.failures, (failure) => ({ kind: failure.kind, message: failure.message })),
    responses: mapValues(stored.answers, (response) => ({
      text: response.text,
      fetchedAt: response.at,
      byteCount: response.bytes,
    })),
  };
}
