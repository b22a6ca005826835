/** Every commit passes here. Nothing else stands between a command and the person's text. */

import { EtraceError } from '../core/errors.ts'
import { isBlobOf } from '../core/hash.ts'
import { type TextPolicy, violations } from '../document/guard.ts'
import type { Note } from '../document/note.ts'
import { changedNotes, type StagedNote } from './staged.ts'
import type { FolderTransaction } from './transaction.ts'

const refuse = (path: string, cause: string) =>
  new EtraceError('guard', `${path}: ${cause}; nothing was written`, 'this is a fault in etrace; please report it')

function isKept(tx: FolderTransaction, { bytes }: Note, { edits }: StagedNote): boolean {
  const inGit = edits.some((edit) => edit.op === 'replace' && edit.gitBlob && isBlobOf(bytes, edit.gitBlob))
  return inGit || tx.listFiles('recovered').some((name) => tx.readFile(`recovered/${name}`)?.equals(bytes))
}

export function guard(tx: FolderTransaction, policy?: TextPolicy): void {
  const mayRewrite = policy !== undefined && policy !== 'inserts'
  for (const [path, file] of tx.staged.files) {
    const steps = path.split('/')
    if (steps.some((step) => ['', '.', '..', '.git'].includes(step.toLowerCase())))
      throw refuse(path, 'this is no place in the journal folder')
    if (tx.dayOfPath(path) && !(mayRewrite && 'removed' in file)) throw refuse(path, 'a note is only ever edited')
  }
  for (const [path, staged] of changedNotes(tx.staged)) {
    const { before, after, edits } = staged
    if (!mayRewrite && after.problems.length > 0) throw refuse(path, 'the change would damage a marker')
    if (!before) {
      if (!policy && edits.some(({ op }) => op === 'insert'))
        throw refuse(path, 'the change would add to your own text')
      continue
    }
    const changed = violations(before, after, policy && 'inserts')
    if (changed.length > 0 && !(mayRewrite && (policy !== 'rewrites' || isKept(tx, before, staged)))) {
      throw refuse(path, `the change would alter your own text (${changed.join(', ')})`)
    }
  }
}
