import { type Capture, EMPTY_HISTORY } from '../../../model/capture.ts';
import { yarnAdapter } from '../adapter.ts';
import type { EndpointName } from '../endpoints.ts';

/** Creates a capture from response bodies by endpoint name, scrubbed as in a poll. */
export function createCapture(bodies: Partial<Record<EndpointName, unknown>>): Capture {
  const fetchedAt = Date.UTC(2030, 0, 1);
  const responses = Object.entries(bodies).map(([endpointName, body]) => {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    return [
      endpointName,
      { text: yarnAdapter.endpoints[endpointName]?.scrub?.(text) ?? text, fetchedAt, byteCount: text.length },
    ];
  });
  return {
    id: '1',
    cluster: 'yarn',
    kind: 'yarn',
    fetchedAt,
    responses: Object.fromEntries(responses),
    failures: {},
    history: EMPTY_HISTORY,
    shapes: [],
  };
}

/** Runs one poll against a recorded ResourceManager, on which `failingEndpoints` fail. */
export async function replayRecording(
  recording: { answers: Record<string, string> },
  failingEndpoints: readonly EndpointName[] = [],
): Promise<Capture> {
  const removeQuery = (path: string): string => path.replace(/\?.*/, '');
  const bodiesByPath = new Map(Object.entries(recording.answers).map(([path, body]) => [removeQuery(path), body]));
  const capture = createCapture({});
  await yarnAdapter.poll(async (endpointName) => {
    const body = bodiesByPath.get(removeQuery(yarnAdapter.endpoints[endpointName]?.path ?? ''));
    if (failingEndpoints.includes(endpointName as EndpointName))
      capture.failures[endpointName] = { kind: 'failed', message: 'HTTP 500' };
    else if (body === undefined) capture.failures[endpointName] = { kind: 'absent', message: 'HTTP 404' };
    else Object.assign(capture.responses, createCapture({ [endpointName]: body }).responses);
    return capture.responses[endpointName] ?? capture.failures[endpointName] ?? null;
  });
  return capture;
}
