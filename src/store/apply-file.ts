/** Writes, moves in or removes one whole file of a commit. */
import { copyFileSync, fsyncSync } from 'node:fs'
import { join } from 'node:path'
import { systemCode } from '../core/errors.ts'
import { readIfAny, remove, rename, replaceFile, stampOf, statIfAny, tempBeside, withFile } from './disk.ts'
import type { FileStep } from './pending.ts'
import type { Workbench } from './workbench.ts'

function moveIn(scratch: string, target: string): void {
  try {
    rename(scratch, target)
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error
    const temp = tempBeside(target)
    copyFileSync(scratch, temp)
    withFile(temp, 'r+', fsyncSync)
    rename(temp, target)
    remove(scratch)
  }
}

export function applyFile(step: FileStep, bench: Workbench): void {
  const target = bench.target(step.path)
  const scratch = step.scratch && join(bench.root, step.scratch)
  if (scratch && !statIfAny(scratch)) return
  const bytes = step.base64 === undefined ? undefined : Buffer.from(step.base64, 'base64')
  const unexpected = stampOf(statIfAny(target)) === step.was ? undefined : readIfAny(target)
  if (unexpected && bytes?.equals(unexpected)) return
  if (unexpected) bench.keepInRecovered(step.path, unexpected, 'it changed before a write was finished; that version')
  if (scratch) moveIn(scratch, target)
  else if (!bytes) remove(join(bench.root, step.path))
  else {
    replaceFile(target, bytes)
    bench.confirm(step.path, readIfAny(target), bytes)
  }
}
