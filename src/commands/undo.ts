import * as z from 'zod'
import { EtraceError } from '../core/errors.ts'
import { counted } from '../core/wording.ts'
import type { Journal } from '../journal/journal.ts'
import { reverseWrite } from '../services/undo/reverse.ts'
import { describeWrite, type PastWrite, partsOf, pastWrites, type WriteRow } from '../services/undo/writes.ts'
import { action } from './declaration.ts'

const LISTED = 50
const SEE_LIST = '"etrace undo --list" shows the writes of this machine'

interface UndoResult {
  writes?: WriteRow[]
  undone?: WriteRow
  /** The id of this undo, which `undo` takes to bring it all back. */
  id?: number
}

function chosen(folder: Journal, id: number | undefined): PastWrite {
  const writes = pastWrites(folder)
  const write = writes.findLast((each) => (id ? each.id === id : each.isForward && !each.undoneBy))
  if (!write)
    throw new EtraceError('not_found', id ? `id: there is no write ${id}` : 'there is nothing to undo', SEE_LIST)
  if (!write.undoneBy) return write
  throw new EtraceError(
    'conflict',
    `id: write ${id} is undone already`,
    `"etrace undo ${write.undoneBy}" brings it back`,
  )
}

const what = ({ command, undoes, words, notes, records }: WriteRow) =>
  [
    undoes ? `undo ${undoes}` : command,
    words ?? (notes > 0 && counted(notes, 'note')),
    !words && records > 0 && counted(records, 'record'),
  ]
    .filter(Boolean)
    .join(' · ')

const when = ({ at }: WriteRow) => at.slice(0, 16).replace('T', ' ')

export default action({
  summary: 'Take back the last write, or the one with this id',
  access: 'shell',
  audience: 'owner',
  input: z.strictObject({
    id: z.int().positive().optional().describe('A write from --list; the id of an undo brings back what it took'),
    list: z.boolean().optional().describe('Show the last 50 writes, and who made them'),
  }),
  positionals: ['id'],
  examples: ['undo --list'],
  writes: true,
  run(context, input): UndoResult {
    const { write } = context
    const withWords = context.audience === 'owner' && write.by === 'person'
    if (input.list) {
      const last = (folder: Journal) => pastWrites(folder).slice(-LISTED).reverse()
      return { writes: context.read((folder) => last(folder).map((each) => describeWrite(folder, each, withWords))) }
    }
    const undone = context.mutate((tx) => {
      const target = chosen(tx, input.id)
      const row = describeWrite(tx, target, withWords)
      if (write.by === 'agent' && row.by !== 'agent')
        throw new EtraceError('invalid_input', `id: write ${row.id} is not an agent's, so only the person can undo it`)
      reverseWrite(tx, target.id, partsOf(tx, target))
      write.undoes = target.id
      return { ...row, undone: true }
    }, 'takes-back')
    return { undone, id: write.id }
  },
  view({ writes, undone, id }, ui) {
    if (undone)
      return [
        ui.done(`${id ? 'Undid' : 'Would undo'} ${what(undone)}`),
        ui.remark(`Write ${undone.id}, by ${undone.by === 'person' ? 'you' : `the ${undone.by}`}, ${when(undone)}`),
        id !== undefined && ui.command(`etrace undo ${id}`, 'To bring it back'),
      ]
    if (!writes?.length) return ui.text('Nothing has been written on this machine yet.')
    return writes.map((row) =>
      ui.hang(
        `${ui.accent(String(row.id).padStart(4))}  ${ui.dim(`${when(row)}  ${row.by.padEnd(6)}`)}  `,
        row.undone ? ui.dim(`${what(row)} (undone)`) : what(row),
      ),
    )
  },
})
