import * as z from 'zod'
import { foldLogCopies, foldNoteCopies } from '../../services/sync/copies.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: "Fold a file service's conflict copies into their notes and logs",
  access: 'owner',
  audience: 'owner',
  personsText: 'rewrites',
  input: z.strictObject({}),
  examples: ['note merge-copies --dry-run', 'note merge-copies'],
  run: (tx) => ({ merged: [...foldLogCopies(tx), ...foldNoteCopies(tx)] }),
  view: ({ merged }, ui) =>
    merged.length === 0
      ? ui.text('There is no conflict copy.')
      : merged.map(({ copy, into, kept }) => [
          ui.done(`${copy} is folded into ${into}`),
          ui.remark(`The copy is kept in ${kept}`),
        ]),
})
