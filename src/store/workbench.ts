/** What the steps of one commit share: the directories still to sync, and a place for text that lost a race. */
import { basename, dirname, extname, join } from 'node:path'
import { EtraceError } from '../core/errors.ts'
import { sha256 } from '../core/hash.ts'
import { followLinks, makeDirectory, replaceFile, syncDirectory } from './disk.ts'

export class Workbench {
  private readonly directories = new Set<string>()

  constructor(
    readonly root: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** The file to write for a path, with its directory made, and marked for syncing. */
  target(path: string): string {
    const target = followLinks(join(this.root, path))
    if (!this.directories.has(dirname(target))) makeDirectory(dirname(target))
    this.directories.add(dirname(target))
    return target
  }

  /** Keeps bytes durably under `recovered/`, and says so. */
  keepInRecovered(path: string, content: string | Buffer, what: string): void {
    const kept = `recovered/${basename(path, extname(path))}-${sha256(content).slice(0, 8)}${extname(path)}`
    const target = this.target(kept)
    replaceFile(target, content)
    syncDirectory(dirname(target))
    this.warn(`${path}: ${what} is kept in ${kept}`)
  }

  confirm(path: string, stored: Buffer | undefined, written: Buffer): void {
    if (!stored?.equals(written)) throw new EtraceError('io', `${path} did not read back as it was written`)
  }

  sync(): void {
    for (const directory of this.directories) syncDirectory(directory)
  }
}
