import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buildDriver } from './build.ts';

export const DRIVER_CLASS = 'Driver';
const JVM_FLAGS = [
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-Xmx3g',
  '-Xmn128m',
  // The JVM logs to stdout, which carries the driver's responses.
  '-Xlog:disable',
  '--add-opens=java.base/java.lang=ALL-UNNAMED',
  '--add-exports=java.base/sun.net.dns=ALL-UNNAMED',
  '--add-exports=java.base/sun.net.util=ALL-UNNAMED',
  '--add-exports=java.security.jgss/sun.security.krb5=ALL-UNNAMED',
  '--enable-native-access=ALL-UNNAMED',
  '--sun-misc-unsafe-memory-access=allow',
  '-Dlog4j.configuration=file:log4j.properties',
];
const LOG_TAIL_CHARACTERS = 6000;

/** The JVM writes `temporaryFile` at exit. It is then renamed, so that no other JVM reads a partial cache. */
interface AotCacheOutput {
  temporaryFile: string;
  finalFile: string;
}

/** A Java process with a Hadoop release on its class path. */
export class Jvm {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly aotCacheOutput: AotCacheOutput | undefined;
  private readonly stdoutLines: AsyncIterator<string>;
  private readonly closeEvent: Promise<unknown[]>;
  private logTail = '';

  private constructor(child: ChildProcessWithoutNullStreams, aotCacheOutput?: AotCacheOutput) {
    this.child = child;
    this.aotCacheOutput = aotCacheOutput;
    this.closeEvent = once(child, 'close');
    this.stdoutLines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    child.stderr.on('data', (text) => {
      this.logTail = `${this.logTail}${text}`.slice(-LOG_TAIL_CHARACTERS);
    });
    // EPIPE means that the JVM has exited, which sendCommand reports with the log.
    child.stdin.on('error', () => {});
  }

  /**
   * Runs `java ARGS` in `directory`, which holds the configuration files. The first driver of a build is the training
   * run for the AOT cache, which shortens the startup of later ones.
   */
  static async start(hadoopVersion: string, directory: string, args: string[]): Promise<Jvm> {
    const { classPath, aotCacheFile } = await buildDriver(hadoopVersion);
    const temporaryFile = join(directory, 'driver.aot');
    const isTrainingRun = args.includes(DRIVER_CLASS) && !existsSync(aotCacheFile);
    const flags = [
      ...JVM_FLAGS,
      isTrainingRun ? `-XX:AOTCacheOutput=${temporaryFile}` : `-XX:AOTCache=${aotCacheFile}`,
      `-Djdk.net.hosts.file=${join(directory, 'hosts')}`,
      `-Djava.io.tmpdir=${directory}`,
    ];
    const child = spawn('java', [...flags, '-cp', classPath, ...args], { cwd: directory });
    return new Jvm(child, isTrainingRun ? { temporaryFile, finalFile: aotCacheFile } : undefined);
  }

  /** Sends one request to the driver and waits for its result. */
  async sendCommand<Result>(command: string, parameters: object = {}): Promise<Result> {
    this.child.stdin.write(`${JSON.stringify({ command, ...parameters })}\n`);
    const line = await this.stdoutLines.next();
    const response = line.done ? { error: 'the JVM exited' } : JSON.parse(line.value);
    if (response.error) throw new Error(`The driver command ${command} failed: ${response.error}\n${this.logTail}`);
    return response.result;
  }

  async stop(): Promise<void> {
    // The driver exits at the end of stdin. SIGKILL is faster, but writes no AOT cache.
    if (this.aotCacheOutput) this.child.stdin.end();
    else this.child.kill('SIGKILL');
    const [exitCode] = await this.closeEvent;
    if (this.aotCacheOutput && exitCode === 0 && existsSync(this.aotCacheOutput.temporaryFile)) {
      await rename(this.aotCacheOutput.temporaryFile, this.aotCacheOutput.finalFile);
    }
  }
}
