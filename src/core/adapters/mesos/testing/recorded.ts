import { type Capture, type CaptureHistory, EMPTY_HISTORY } from '../../../model/capture.ts';
import { MissingDataError } from '../../../model/errors.ts';
import { type ClusterSnapshot, openCapture } from '../../../queries/cluster-snapshot.ts';
import { loadResponses } from '../../testing/load-responses.ts';
import { mesosAdapter } from '../adapter.ts';

/** By fixture file name without its extension, such as slaves, state-summary, metrics-snapshot or queue. */
export type ResponseBodies = Record<string, unknown>;

export const CAPTURED_AT = Date.UTC(2030, 0, 1);

export const RECORDED_SCENARIOS = [
  'reservations',
  'fragmentation',
  'quota',
  'quota-order',
  'quota-overcommitted',
  'quota-unavailable',
  'unavailable',
];

/** `source` is as for `loadResponses`. */
export const loadResponseBodies = (source: string): ResponseBodies =>
  Object.fromEntries(Object.entries(loadResponses(source)).map(([path, body]) => [path.slice(1), body]));

export const loadRecordedResponses = (scenario: string): ResponseBodies => loadResponseBodies(`mesos/${scenario}`);

/** Polls a mock master that serves `bodies`, returns 500 for `failingEndpoints`, and returns 404 otherwise. */
export async function loadMesosSnapshot(
  bodies: ResponseBodies,
  history: CaptureHistory = EMPTY_HISTORY,
  failingEndpoints: readonly string[] = [],
): Promise<ClusterSnapshot> {
  const getScrubbedBody = (endpointName: string): string | undefined => {
    const { path = '', scrub = String } = mesosAdapter.endpoints[endpointName] ?? {};
    const body = bodies[path.replace(/^\/(v2\/)?|\.json$/g, '').replace('/', '-')];
    return body === undefined ? undefined : scrub(typeof body === 'string' ? body : JSON.stringify(body));
  };
  const fetchedAt = CAPTURED_AT;
  const capture: Capture = {
    id: '1',
    cluster: 'mesos',
    kind: 'mesos',
    fetchedAt,
    responses: {},
    failures: {},
    history,
    shapes: [],
  };
  const { responses, failures } = capture;
  await mesosAdapter.poll(async (endpointName) => {
    if (mesosAdapter.endpoints[endpointName]?.service && bodies.queue === undefined) return null;
    const text = getScrubbedBody(endpointName);
    if (failingEndpoints.includes(endpointName)) failures[endpointName] = { kind: 'failed', message: 'HTTP 500' };
    else if (text === undefined) failures[endpointName] = { kind: 'absent', message: 'HTTP 404' };
    else responses[endpointName] = { text, fetchedAt, byteCount: text.length };
    return responses[endpointName] ?? failures[endpointName] ?? null;
  });
  return openCapture(capture, async (endpointName) => {
    if (!failingEndpoints.includes(endpointName)) return getScrubbedBody(endpointName) ?? '';
    throw new MissingDataError(`GET ${mesosAdapter.endpoints[endpointName]?.path}: HTTP 500.`);
  });
}
