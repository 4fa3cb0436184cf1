/** The cause and the remedy of each request failure. No message quotes a body or a header, which may hold secrets. */
import { STATUS_CODES } from 'node:http';
import { formatNumber } from '../../src/core/messages/format.ts';
import type { EndpointFailure } from '../../src/core/model/capture.ts';
import { MAX_NESTING_DEPTH } from '../../src/core/model/nesting.ts';

export class TransportError extends Error {
  readonly reason: 'unreachable' | 'timeout' | 'broken' | 'too-large';

  constructor(message: string, reason: 'unreachable' | 'timeout' | 'broken' | 'too-large') {
    super(message);
    this.reason = reason;
  }
}

export const createSizeLimitError = (maxBytes: number): TransportError =>
  new TransportError(
    `the response is larger than the size limit of ${formatNumber(maxBytes / 2 ** 20)} MiB; raise it if the cluster is that large`,
    'too-large',
  );

export const createNestingLimitError = (): TransportError =>
  new TransportError(
    `the response nests deeper than the limit of ${MAX_NESTING_DEPTH} levels; check the address`,
    'broken',
  );

const TRUNCATED_BODY_MESSAGE = 'the response was cut off; check the network and any proxy in front of the scheduler';

const MESSAGES_BY_ERROR_CODE: [RegExp, string][] = [
  [/^ECONNREFUSED$/, 'the connection was refused; check the address and the port, and that the service is running'],
  [/^(ENOTFOUND|EAI_)/, 'the host name does not resolve; check its spelling and the DNS'],
  [/^(EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL)$/, 'the host is unreachable; check the address and the network'],
  [/^ETIMEDOUT$/, 'connecting timed out; check the address and any firewall'],
  [/^CERT_HAS_EXPIRED$/, 'its TLS certificate has expired; renew it'],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, 'its TLS certificate is for another name; use the name on the certificate'],
  [/ALERT_(CERTIFICATE|BAD_CERT|UNKNOWN_CA|HANDSHAKE)/, 'it refused the TLS handshake; check the client certificate'],
  [/CERT|UNABLE_TO_VERIFY/, 'its TLS certificate is not trusted; name the CA that signed it in the configuration'],
  [/^(ERR_SSL_|EPROTO$)/, 'the TLS handshake failed; check whether this port speaks https'],
  [/^HPE_/, 'the response is not HTTP; check the port, and whether it needs https'],
  [/^(ECONNRESET|EPIPE)$/, 'the connection closed with no response; check whether this port needs https'],
];

export function toTransportError(
  error: unknown,
  { hasResponse, timedOutAfterMs }: { hasResponse: boolean; timedOutAfterMs: number | null },
): TransportError {
  if (timedOutAfterMs !== null) {
    const cause = hasResponse ? 'the response was too slow and timed out' : 'the request timed out with no response';
    const message = `${cause} after ${formatNumber(timedOutAfterMs / 1000)} s; check the scheduler's load, or raise the timeout`;
    return new TransportError(message, 'timeout');
  }
  if (hasResponse) return new TransportError(TRUNCATED_BODY_MESSAGE, 'broken');
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new TransportError(
    MESSAGES_BY_ERROR_CODE.find(([codes]) => codes.test(code))?.[1] ?? message.replace(/\.$/, ''),
    'unreachable',
  );
}

const ABSENT_STATUS_CODES = [404, 405, 410, 501];

export function createStatusFailure(status: number, requiresKerberos = false): EndpointFailure {
  const statusText = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status === 401 && requiresKerberos) {
    return {
      kind: 'denied',
      message: `${statusText}; it asks for Kerberos, so set "auth: kerberos" in a configuration file`,
    };
  }
  if (status === 401) return { kind: 'denied', message: `${statusText}; the credentials are missing or wrong` };
  if (status === 403) return { kind: 'denied', message: `${statusText}; allow this account to read it` };
  if (ABSENT_STATUS_CODES.includes(status)) {
    return { kind: 'absent', message: `${statusText}; this server has no such endpoint, so check the address` };
  }
  const remedy =
    status === 503
      ? 'there is no leader just now, or the scheduler is starting'
      : 'see the logs of the scheduler and of any proxy in front of it';
  return { kind: 'failed', message: `${statusText}; ${remedy}` };
}
