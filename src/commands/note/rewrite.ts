import { structuredPatch } from 'diff'
import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { listWindow } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { AI_BLOCKS } from '../../document/note.ts'
import { PatternText, parsePattern } from '../../features/patterns/pattern.ts'
import { parseReplacement } from '../../features/patterns/replace.ts'
import { storeEdit } from '../../features/rewrite/edits.ts'
import { editOf, type PlannedNote, planRewrite } from '../../features/rewrite/stage.ts'
import { WRITTEN_BLOCKS } from '../../features/rules/rules.ts'
import { mutation } from '../declaration.ts'

/** Without lines of context, which could be the person's. */
function diffOf(path: string, { before, after }: PlannedNote): string {
  const [was = '', is = ''] = [before, after].map((note) => note.bytes.toString().replaceAll('\r\n', '\n'))
  const hunks = structuredPatch(path, path, was, is, '', '', { context: 0 }).hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ])
  return `${[`--- a/${path}`, `+++ b/${path}`, ...hunks].join('\n')}\n`
}

export default mutation({
  summary: "Stage a change of wording in the AI's blocks across notes",
  access: 'agent',
  input: z.strictObject({
    pattern: PatternText,
    with: z.string().max(2000).describe("What replaces each match; it may use the pattern's names"),
    block: z
      .enum(WRITTEN_BLOCKS, 'must be headline, xp or narrative; etrace draws the others from records, so change those')
      .optional()
      .describe('Only this block (default: all three)'),
    from: listWindow.from,
    to: listWindow.to,
  }),
  examples: [
    'note rewrite --pattern walk --with stroll',
    "note rewrite --pattern 'the user' --with you --block narrative",
  ],
  run(tx, input) {
    const [from, to] = [input.from, input.to].map((date) => date && tx.clock.day(date))
    if (from && to && from > to) throw new EtraceError('invalid_input', `from: ${from} is after the last day, ${to}`)
    const pattern = parsePattern(input.pattern)
    const chosen: readonly string[] = input.block ? [input.block] : WRITTEN_BLOCKS
    const keys = AI_BLOCKS.filter((key) => chosen.includes(key.slice(3)))
    const replacement = parseReplacement(input.with, pattern)
    const { notes, left } = planRewrite(tx, { pattern, replacement, keys, from, to })
    return {
      edit_id: notes.length > 0 ? storeEdit(tx, editOf(notes)) : null,
      total: notes.reduce((sum, { count }) => sum + count, 0),
      files: notes.map(({ date, count }) => ({ path: tx.notePath(date), date, count })),
      left_alone: left,
      diff: notes.map((note) => diffOf(tx.notePath(note.date), note)).join(''),
    }
  },
  view: ({ edit_id, total, files, left_alone, diff }, ui) => [
    edit_id
      ? ui.header(
          `Staged ${edit_id}`,
          `${counted(total, 'change')} in ${counted(files.length, 'note')}`,
          'no note is written yet',
        )
      : ui.header('Nothing to rewrite'),
    diff
      .split(/^--- a\/.*\n\+\+\+ b\/.*\n/m)
      .slice(1)
      .map((hunks, at) => [
        ui.section(`${files[at]?.path} ${ui.dim(`· ${files[at]?.count}`)}`),
        (hunks.match(/^[-+].*/gm) ?? []).map((line) => {
          const colour = line.startsWith('+') ? ui.good : ui.bad
          return ui.hang(colour(`  ${line.charAt(0)} `), colour(line.slice(1)))
        }),
      ]),
    '',
    left_alone.persons_text > 0 && ui.remark(`Left alone: ${left_alone.persons_text} in your own words.`),
    left_alone.other_blocks > 0 && ui.remark(`Left alone: ${left_alone.other_blocks} in other blocks.`),
    edit_id && [
      ui.command(`etrace note resolve ${edit_id} accept`),
      ui.command(`etrace note resolve ${edit_id} discard`),
    ],
  ],
})
