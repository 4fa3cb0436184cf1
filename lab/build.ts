import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const DEFAULT_HADOOP_VERSION = '3.5.0';
/** Older releases call Subject.getSubject, which throws UnsupportedOperationException on Java 25. */
export const MIN_HADOOP_VERSION = '3.4.3';
const CACHE_DIRECTORY = fileURLToPath(new URL('../.cache/lab', import.meta.url));
const SOURCE_DIRECTORY = fileURLToPath(new URL('driver', import.meta.url));

interface DriverBuild {
  classPath: string;
  /** The path of the JVM's AOT cache, which may not exist yet. */
  aotCacheFile: string;
}

/** Returns the program's stdout. */
async function runBuildTool(program: string, args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args)).stdout;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout?: string };
    throw new Error(`${program} failed; the lab requires JDK 25 and Maven 3.10 on PATH.\n${stdout ?? ''}${message}`);
  }
}

/** Hashes the driver's sources and the JDK's version: class files and the AOT cache are specific to a JDK. */
async function computeCacheKey(): Promise<string> {
  const hash = createHash('sha256').update(await runBuildTool('java', ['--version']));
  for (const name of (await readdir(SOURCE_DIRECTORY)).sort())
    hash.update(await readFile(join(SOURCE_DIRECTORY, name)));
  return hash.digest('hex').slice(0, 12);
}

/** Downloads a Hadoop release and compiles the driver against it, unless that build is cached. */
export async function buildDriver(hadoopVersion: string): Promise<DriverBuild> {
  if (hadoopVersion.localeCompare(MIN_HADOOP_VERSION, 'en', { numeric: true }) < 0) {
    throw new Error(`Hadoop ${hadoopVersion} does not start on Java 25; use ${MIN_HADOOP_VERSION} or later.`);
  }
  const outputDirectory = join(CACHE_DIRECTORY, `driver-${hadoopVersion}-${await computeCacheKey()}`);
  // The last Maven goal writes this file, so it exists only after a complete build.
  const dependencyFile = join(outputDirectory, 'dependency-class-path');
  if (!existsSync(dependencyFile)) {
    await runBuildTool('mvn', [
      '--batch-mode',
      '--quiet',
      `--file=${join(SOURCE_DIRECTORY, 'pom.xml')}`,
      `-Dhadoop.version=${hadoopVersion}`,
      `-Doutput.directory=${outputDirectory}`,
    ]);
  }
  return {
    classPath: join(outputDirectory, 'driver.jar') + delimiter + (await readFile(dependencyFile, 'utf8')),
    aotCacheFile: join(outputDirectory, 'driver.aot'),
  };
}

/** Creates an empty directory beside the builds, for one process's configuration and state. */
export async function createRunDirectory(): Promise<string> {
  await mkdir(CACHE_DIRECTORY, { recursive: true });
  return mkdtemp(join(CACHE_DIRECTORY, 'run-'));
}
