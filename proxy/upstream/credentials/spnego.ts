import type { Credentials } from '../transport.ts';
import { negotiateToken } from './kerberos.ts';
import type { AuthSettings } from './settings.ts';

/** Hadoop clears the cookie by setting it empty. */
const SESSION_COOKIE = /^hadoop\.auth=(?!""|;|$)[^;]*/;

/** Sends a ticket preemptively, which avoids a 401, and then Hadoop's session cookie until it expires. */
export function createSpnegoCredentials({ service, principal }: AuthSettings & { type: 'kerberos' }): Credentials {
  const cookies = new Map<string, string>();
  const sentWithCookie = new WeakSet<URL>();
  return {
    isKerberos: true,
    async signRequest(url): Promise<{ headers: Record<string, string> }> {
      const cookie = cookies.get(url.origin);
      if (cookie) {
        sentWithCookie.add(url);
        return { headers: { cookie } };
      }
      return {
        headers: { authorization: `Negotiate ${await negotiateToken(`${service}@${url.hostname}`, principal)}` },
      };
    },
    async handleResponse(url, status, headers) {
      const wasSentWithCookie = sentWithCookie.delete(url);
      const sessionCookies = [headers['set-cookie'] ?? []]
        .flat()
        .flatMap((line) => SESSION_COOKIE.exec(line)?.[0] ?? []);
      if (status === 401) cookies.delete(url.origin);
      else if (sessionCookies[0]) cookies.set(url.origin, sessionCookies[0]);
      return wasSentWithCookie;
    },
  };
}
