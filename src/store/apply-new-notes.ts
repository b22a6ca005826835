/** Makes many new notes, as an import does. Syncing them after all are written takes a quarter of the time. */
import { fsyncSync, writeFileSync } from 'node:fs'
import { linkIfFree, readIfAny, remove, tempBeside, withFile } from './disk.ts'
import type { NoteStep } from './pending.ts'
import type { Workbench } from './workbench.ts'

/** Returns the steps that are left: changes to notes, and new notes whose place something has taken meanwhile. */
export function applyNewNotes(steps: NoteStep[], bench: Workbench): NoteStep[] {
  const fresh = steps.filter(({ before }) => before === null)
  if (fresh.length < 2) return steps
  const files = fresh.map((step) => {
    const target = bench.target(step.path)
    return { step, target, temp: tempBeside(target), bytes: Buffer.from(step.after, 'base64') }
  })
  try {
    for (const { temp, bytes } of files) writeFileSync(temp, bytes, { flag: 'wx', mode: 0o600 })
    for (const { temp } of files) withFile(temp, 'r+', fsyncSync)
    for (const { step, temp, bytes } of files) bench.confirm(step.path, readIfAny(temp), bytes)
    const made = new Set(files.filter(({ temp, target }) => linkIfFree(temp, target)).map(({ step }) => step))
    return steps.filter((step) => !made.has(step))
  } finally {
    for (const { temp } of files) remove(temp)
  }
}
