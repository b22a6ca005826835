import { isDeepStrictEqual } from 'node:util'
import * as z from 'zod'
import { acrossFields, Text } from '../../core/fields.ts'
import { addReceipt } from '../../features/loop/proof.ts'
import { proofOf, RECEIPT_STATUSES } from '../../features/loop/receipts.ts'
import { markedProof, PROOF_MEANINGS } from '../../views/receipt.ts'
import { mutation } from '../declaration.ts'

const AnyValue = z.unknown().refine((value) => value !== undefined, 'required')
const isEmptyList = (value: unknown) => value === undefined || (Array.isArray(value) && value.length === 0)

export default mutation({
  summary: 'Store a receipt for a rule that was applied, or could not be',
  access: 'agent',
  input: z
    .strictObject({
      task: Text.describe('The task that was running, such as daily'),
      target: Text.max(1000).describe('The output, such as journal/2026-03-02.md. A file of the folder must exist'),
      rule_version: z.int().min(0).describe('The version of the rules that was used'),
      feedback_ids: z.array(Text).default([]).describe('The feedback that was followed'),
      decision_ids: z.array(Text).default([]).describe('The decisions that were followed; the audit goes by these'),
      before: AnyValue.describe('The output as it was, or would have been without the rule'),
      after: AnyValue.describe('The output as it is'),
      status: z.enum(RECEIPT_STATUSES).describe('Only changed and confirmed count as applied'),
      verified_readback: z.literal(true).describe('That the output was read back'),
      quote: Text.optional().describe('Words to find in an AI block of the target, in place of after'),
    })
    .check(
      acrossFields(({ feedback_ids, decision_ids, status, before, after }, report) => {
        if (isEmptyList(feedback_ids) && isEmptyList(decision_ids))
          report('decision_ids', 'name at least one decision, or one feedback in feedback_ids')
        if (status === 'changed' && after !== undefined && isDeepStrictEqual(before, after))
          report('status', 'is changed, but before and after are the same; use confirmed')
      }),
    ),
  file: { json: true },
  examples: ['usage add FILE'],
  exampleFile: {
    task: 'daily',
    target: 'journal/2026-03-14.md',
    rule_version: 13,
    decision_ids: ['D-20260206-1'],
    before: 'The user closed early.',
    after: 'You stopped when your body asked you to.',
    status: 'changed',
    verified_readback: true,
  },
  run: (tx, claim) => ({ receipt: addReceipt(tx, claim) }),
  view: ({ receipt }, ui) => [
    ui.done(`Stored ${receipt.id}: ${receipt.status} in ${receipt.target}`),
    ui.text(`${markedProof(proofOf(receipt), ui)} ${ui.dim(PROOF_MEANINGS[proofOf(receipt)])}`),
  ],
})
