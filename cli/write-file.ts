import { type Stats, statSync } from 'node:fs';
import { chmod, chown, realpath, rename, rm, writeFile } from 'node:fs/promises';

const OWNER_ONLY_MODE = 0o600;
const PERMISSION_BITS = 0o777;
const GROUP_BITS = 0o070;

/**
 * Replaces the file at `path`, or the target of a symbolic link, only once all of `content` is written. An existing
 * file's permissions are preserved. A device or a pipe is written directly.
 */
export async function writeFileAtomically(path: string, content: string | Uint8Array): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return writeFile(path, content);
  const targetPath = existing ? await realpath(path) : path;
  const temporaryPath = `${targetPath}.${crypto.randomUUID().slice(0, 8)}.partial`;
  try {
    await writeFile(temporaryPath, content, { flag: 'wx', mode: existing && OWNER_ONLY_MODE });
    if (existing) await copyPermissions(existing, temporaryPath);
    await rename(temporaryPath, targetPath);
  } finally {
    await rm(temporaryPath, { force: true });
  }
}

/** Only root may change the owner. If the group cannot be set either, its bits are cleared: they would apply to another group. */
async function copyPermissions({ uid, gid, mode }: Stats, path: string): Promise<void> {
  const isGroupPreserved = await chown(path, uid, gid)
    .catch(() => chown(path, -1, gid))
    .then(
      () => true,
      () => false,
    );
  await chmod(path, mode & (isGroupPreserved ? PERMISSION_BITS : PERMISSION_BITS & ~GROUP_BITS));
}
