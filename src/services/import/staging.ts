/** Streams files to the folder's scratch space, outside the lock, so that a commit only has to move them in. */
import { createHash } from 'node:crypto'
import { closeSync, createReadStream, existsSync, openSync, rmSync, writeFileSync } from 'node:fs'
import { EtraceError } from '../../core/errors.ts'
import type { Context } from '../context.ts'

export interface StagedFile {
  scratch: string
  hash: string
}

export async function hashOfFile(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(path)) hash.update(chunk)
  return hash.digest('hex')
}

export function createStaging(context: Context) {
  const made: string[] = []

  /** A dry run reads every byte too, since that is what finds a damaged file, but keeps none. */
  async function stage(chunks: AsyncIterable<Buffer>): Promise<StagedFile> {
    const scratch = context.dryRun ? '' : context.scratchFile()
    const hash = createHash('sha256')
    const file = scratch ? openSync(scratch, 'wx', 0o600) : undefined
    if (scratch) made.push(scratch)
    try {
      for await (const chunk of chunks) {
        hash.update(chunk)
        if (file !== undefined) writeFileSync(file, chunk)
      }
    } finally {
      if (file !== undefined) closeSync(file)
    }
    return { scratch, hash: hash.digest('hex') }
  }

  /** Runs the work, and removes what it staged but did not move in. An unfinished commit still needs its files. */
  async function tidily<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work()
    } catch (error) {
      if (error instanceof EtraceError && error.code === 'commit_pending') made.length = 0
      throw error
    } finally {
      for (const scratch of made.splice(0)) rmSync(scratch, { force: true })
    }
  }

  return { stage, tidily }
}

export type Staging = ReturnType<typeof createStaging>
