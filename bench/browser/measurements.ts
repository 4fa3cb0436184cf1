/** Browser measurements that apply to both the native UI and Vacancy. */

import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import type { Browser, CDPSession } from '@playwright/test';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds. */
  dur?: number;
  args: { name?: string };
}

/** Returns the longest main-thread task during `action`, in ms. A PerformanceObserver omits tasks under 50 ms. */
export async function measureLongestTask(browser: Browser, action: () => Promise<void>): Promise<number> {
  await browser.startTracing(undefined, { categories: ['disabled-by-default-devtools.timeline'] });
  await action();
  const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const getThreadKey = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const mainThreadKeys = new Set(events.filter(({ args }) => args?.name === 'CrRendererMain').map(getThreadKey));
  const tasks = events.filter((event) => event.name === 'RunTask' && mainThreadKeys.has(getThreadKey(event)));
  if (tasks.length === 0) throw new Error('The trace contains no RunTask event for CrRendererMain.');
  return tasks.reduce((maxDuration, { dur = 0 }) => Math.max(maxDuration, dur), 0) / 1000;
}

export interface HeapUsage {
  /** The size of JavaScript objects. */
  objectsMB: number;
  /** `objectsMB` plus array buffers and external strings. */
  totalMB: number;
}

let lastMessageId = 0;

/** Playwright has no CDP session for a worker, so messages are sent through the browser's session. */
async function sendToTarget(browser: CDPSession, sessionId: string, method: string): Promise<Record<string, number>> {
  const id = ++lastMessageId;
  const response = new Promise<Record<string, number>>((resolve, reject) => {
    // This handler also receives events, which have no matching `id`.
    const handleMessage = ({ message }: { message: string }): void => {
      const { id: responseId, result, error } = JSON.parse(message);
      if (responseId !== id) return;
      browser.off('Target.receivedMessageFromTarget', handleMessage);
      if (error) reject(new Error(`${method}: ${error.message}`));
      else resolve(result);
    };
    browser.on('Target.receivedMessageFromTarget', handleMessage);
  });
  await browser.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
  return response;
}

/** Measures the page and all its workers, after garbage collection. */
export async function measureHeap(browser: Browser): Promise<HeapUsage> {
  const session = await browser.newBrowserCDPSession();
  const heap = { objectsMB: 0, totalMB: 0 };
  for (const { type, targetId } of (await session.send('Target.getTargets')).targetInfos) {
    if (type !== 'page' && type !== 'worker') continue;
    const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false });
    await sendToTarget(session, sessionId, 'HeapProfiler.collectGarbage');
    const { usedSize = Number.NaN, backingStorageSize = Number.NaN } = await sendToTarget(
      session,
      sessionId,
      'Runtime.getHeapUsage',
    );
    heap.objectsMB += usedSize / 1e6;
    heap.totalMB += (usedSize + backingStorageSize) / 1e6;
  }
  await session.detach();
  return heap;
}

export interface ByteCounter {
  /** The URL to use instead of the server's. */
  url: string;
  /** Returns the kilobytes that the server has sent since the previous call, including headers. */
  readAndResetKB(): number;
}

/** Starts a TCP relay on loopback, which also counts the requests of workers. */
export async function startByteCounter(serverUrl: string): Promise<ByteCounter> {
  let byteCount = 0;
  const relay = createServer({ noDelay: true }, (browser) => {
    const server = connect({ port: Number(new URL(serverUrl).port), host: '127.0.0.1', noDelay: true });
    // Either side may close the connection at any time, so errors are ignored.
    pipeline(browser, server, browser, () => {});
    server.on('data', (chunk) => {
      byteCount += chunk.length;
    });
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: `http://127.0.0.1:${(relay.address() as AddressInfo).port}`,
    readAndResetKB() {
      const previousCount = byteCount;
      byteCount = 0;
      return previousCount / 1000;
    },
  };
}
