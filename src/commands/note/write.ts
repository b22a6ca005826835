import * as z from 'zod'
import { acrossFields, DateArgument, Text } from '../../core/fields.ts'
import { writeUnderRules } from '../../features/loop/enforce.ts'
import { WRITTEN_BLOCKS } from '../../features/rules/rules.ts'
import { blockHash } from '../../journal/write.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: "Replace one of the AI's blocks in a note, within the rules",
  access: 'agent',
  input: z
    .strictObject({
      date: DateArgument,
      block: z.enum(WRITTEN_BLOCKS).describe('The block to replace'),
      text: z.string().describe('The new text, in Markdown'),
      expect: Text.optional().describe('Refuse unless the block still has this hash, from note context'),
      override: z.array(Text).optional().describe('Write although this rule is broken, and store a blocked receipt'),
      reason: Text.optional().describe('Why the rule is overridden'),
    })
    .check(
      acrossFields(({ override, reason }, report) => {
        const overrides = Array.isArray(override) && override.length > 0
        if (overrides && reason === undefined) report('reason', 'required with override')
        if (!overrides && reason !== undefined) report('override', 'required with reason; name the rule')
      }),
    ),
  positionals: ['date', 'block'],
  file: { text: 'text' },
  examples: ['note write today headline FILE'],
  exampleFile: 'A slow morning, then a good walk.',
  run(tx, { date, ...write }) {
    const day = tx.clock.day(date)
    const receipts = writeUnderRules(tx, { day, ...write })
    return {
      note: tx.absolute(tx.notePath(day, `ai:${write.block}`)),
      block: `ai:${write.block}`,
      hash: blockHash(write.text),
      receipts: receipts.map(({ id, rule_id, status, proof }) => ({ id, rule_id, status, proof })),
    }
  },
  view: ({ note, block, receipts }, ui) => [
    ui.done(`Wrote the ${block.slice(3)} block of ${ui.path(note)}`),
    receipts.map(({ id, rule_id, status }) =>
      status === 'blocked'
        ? ui.warning(`Overrode rule ${rule_id} ${ui.dim(id)}`)
        : ui.done(`Kept rule ${rule_id} ${ui.dim(id)}`),
    ),
  ],
})
