/** A staged rewrite. It waits in this machine's state, since it is no fact about the journal until it is accepted. */
import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { StoredDay } from '../../core/fields.ts'
import { sha256 } from '../../core/hash.ts'
import { AI_BLOCKS } from '../../document/note.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'

const EDITS = '.etrace/state/edits'

const StoredEdit = z.array(
  z.object({
    date: StoredDay,
    /** Of the whole note, as it was read. */
    file_hash: z.string(),
    blocks: z.array(z.object({ key: z.enum(AI_BLOCKS), text: z.string() })),
  }),
)
export type Edit = z.infer<typeof StoredEdit>

const pathOf = (id: string) => `${EDITS}/${id}.json`
const idOf = (content: string | Uint8Array) => `E-${sha256(content).slice(0, 10)}`

/** The id comes from the content, so staging the same change twice stages it once. */
export function storeEdit(tx: Transaction, edit: Edit): string {
  const content = JSON.stringify(edit)
  tx.writeFile(pathOf(idOf(content)), content)
  return idOf(content)
}

function unknownEdit(folder: Journal, id: string): EtraceError {
  const staged = folder.listFiles(EDITS).map((name) => name.replace(/\.json$/, ''))
  const hint = staged.length > 0 ? `those staged are ${staged.join(', ')}` : 'stage one with "etrace note rewrite"'
  return new EtraceError('not_found', `id: no edit ${id} is staged on this machine`, hint)
}

/** Ends a staged edit, and returns it unless its file is no longer what was staged. */
export function takeEdit(tx: Transaction, id: string): Edit | undefined {
  const content = /^E-[0-9a-f]{10}$/.test(id) ? tx.readFile(pathOf(id)) : undefined
  if (!content) throw unknownEdit(tx, id)
  tx.removeFile(pathOf(id))
  return idOf(content) === id ? StoredEdit.parse(JSON.parse(content.toString())) : undefined
}
