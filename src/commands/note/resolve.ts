import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { Text } from '../../core/fields.ts'
import { sha256 } from '../../core/hash.ts'
import { counted } from '../../core/wording.ts'
import { blockText } from '../../document/note.ts'
import { describeBreach, testRules } from '../../features/loop/enforce.ts'
import { takeEdit } from '../../features/rewrite/edits.ts'
import { requireRulesKept } from '../../features/rewrite/stage.ts'
import { WRITTEN_BLOCKS } from '../../features/rules/rules.ts'
import type { Journal } from '../../journal/journal.ts'
import { requireNote, writeAiBlock } from '../../journal/write.ts'
import { mutation } from '../declaration.ts'

interface Resolution {
  edit_id: string
  status: 'accepted' | 'discarded' | 'dropped'
  /** The notes that were written. */
  files: string[]
  problems: string[]
}

/** What is wrong with a note as it now stands: its markers, and the checks that its blocks break. */
function problemsOf(folder: Journal, day: Day): string[] {
  const note = requireNote(folder, day)
  const broken = WRITTEN_BLOCKS.flatMap((block) => {
    const text = blockText(note, `ai:${block}`)
    const verdicts = text === '' ? [] : testRules(folder, block, text).filter(({ breaches }) => breaches.length > 0)
    return verdicts.map((verdict) => `the ${block} ${describeBreach(folder, verdict)}`)
  })
  const damaged = note.problems.map(({ line, message }) => `line ${line}: ${message}`)
  return [...damaged, ...broken].map((problem) => `${folder.notePath(day)}: ${problem}`)
}

export default mutation({
  summary: 'Accept or discard a staged rewrite',
  access: 'agent',
  input: z.strictObject({
    id: Text.describe('The edit_id that "note rewrite" gave'),
    action: z.enum(['accept', 'discard']).describe('Write the edit, or forget it'),
  }),
  positionals: ['id', 'action'],
  examples: ['note resolve EDIT_ID accept'],
  run(tx, { id, action }): Resolution {
    const edit = takeEdit(tx, id)
    const ended = { edit_id: id, files: [], problems: [] }
    if (action === 'discard') return { ...ended, status: 'discarded' }
    if (!edit) return { ...ended, status: 'dropped', problems: [`id: the file that holds ${id} is damaged`] }
    const moved = edit.filter(({ date, file_hash }) => sha256(tx.whole.note(date)?.bytes ?? '') !== file_hash)
    if (moved.length > 0) {
      const problems = moved.map(({ date }) => `id: ${tx.notePath(date)} has changed since ${id} was staged`)
      return { ...ended, status: 'dropped', problems }
    }
    const drawn = edit
      .flatMap(({ blocks }) => blocks)
      .find(({ key }) => !WRITTEN_BLOCKS.some((name) => key === `ai:${name}`))
    if (drawn) return { ...ended, status: 'dropped', problems: [`id: ${id} changes ${drawn.key}, which etrace draws`] }
    // A rule may have come into force since the edit was staged.
    requireRulesKept(
      tx,
      edit.map(({ date, blocks }) => ({ date, blocks, before: requireNote(tx.whole, date) })),
    )
    for (const { date, blocks } of edit) for (const { key, text } of blocks) writeAiBlock(tx, date, key, text)
    return {
      edit_id: id,
      status: 'accepted',
      files: edit.map(({ date }) => tx.notePath(date)),
      problems: edit.flatMap(({ date }) => problemsOf(tx, date)),
    }
  },
  // Dropping the edit is a write, which an error in `run` would undo. So it is refused only after the commit.
  async after(_context, result) {
    if (result.status !== 'dropped') return result
    throw new EtraceError('conflict', result.problems, 'no note was written, and the edit is dropped; stage it again')
  },
  failure: ({ status, problems }) => (status === 'dropped' ? problems.join('; ') : undefined),
  view: ({ edit_id, status, files, problems }, ui) => [
    status === 'accepted' && ui.done(`Accepted ${edit_id}: wrote ${counted(files.length, 'note')}`),
    status === 'discarded' && ui.done(`Discarded ${edit_id}; no note was written`),
    problems.map((problem) => ui.warning(problem)),
  ],
})
