/** Operations and notes that the tests share. The clock is on 2026-03-15. */
export const DAY = '2026-03-15'
export const NOTE = `journal/${DAY}.md`

export const reading = (fields = {}) => ({
  command: 'pad add',
  input: {
    points: [
      {
        date: DAY,
        slot: 'noon',
        P: 4,
        A: 3,
        D: 3,
        provenance: 'model_inference',
        source: 'lunch',
        confidence: 'low',
        ...fields,
      },
    ],
  },
})

export const write = (block, text, date = DAY) => ({ command: 'note write', input: { date, block, text } })

export const question = (evidence = { kind: 'behavior', text: 'Short notes.' }) => ({
  command: 'question add',
  input: {
    ...{ source: 'note', date: DAY, evidence, candidates: ['Rest', 'Gloom'] },
    ...{ uncertainty: 'Which was it?', dimensions: ['pad'], dedupe_key: 'which' },
  },
})

export const batch = (journal, operations, { flags = [], ...fields } = {}) =>
  journal.run(['batch', '-', ...flags], { stdin: { ...fields, operations } })

/** Makes a rule with a check, from feedback given today. */
export async function addCheck(journal, check) {
  await journal.ok(['feedback', 'add', `Mind this: ${JSON.stringify(check)}`])
  const { pending } = await journal.ok(['feedback', 'ingest'])
  const rule = { rule_id: 'checked', scope: 'blocks:form', text: 'Mind the form.', expressed_at: journal.now, check }
  const decision = { feedback_ids: pending, decision_text: 'Will do.', value_source: 'user', rule_changes: [rule] }
  await journal.ok(['decide', '-'], { stdin: decision })
}
