import * as z from 'zod'
import { listWindow } from '../../core/fields.ts'
import { countProofs, proofOf, receiptLog, receiptsBetween } from '../../features/loop/receipts.ts'
import { newestRows } from '../../journal/log-rows.ts'
import { markedProof, proofBars } from '../../views/receipt.ts'
import { query } from '../declaration.ts'

export default query({
  summary: 'List the receipts and their proof, oldest first',
  access: 'agent',
  input: z.strictObject(listWindow),
  examples: ['usage list --limit 10'],
  run(folder, window) {
    const receipts = newestRows(folder, receiptLog, window, (from, to) => receiptsBetween(folder, from, to))
    return {
      receipts: receipts.map((receipt) => ({ ...receipt, proof: proofOf(receipt) })),
      proof: countProofs(receipts),
    }
  },
  view: ({ receipts, proof }, ui) => [
    ui.header('Receipts', `${receipts.length || 'none'} listed`),
    receipts.length > 0 && [
      '',
      ui.table(
        ['Id', 'Proof', 'Status', { title: 'For', optional: true }, { title: 'Target', optional: true }],
        receipts.map(({ id, proof, status, rule_id, decision_ids, feedback_ids, target }) => [
          id,
          markedProof(proof, ui),
          status,
          rule_id ?? (decision_ids.join(', ') || feedback_ids.join(', ')),
          target,
        ]),
      ),
      '',
      proofBars(proof, ui),
    ],
  ],
})
