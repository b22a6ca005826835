import * as z from 'zod'
import { DateArgument } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { writeAudit } from '../../features/loop/audit-report.ts'
import { describeOverride } from '../../features/loop/overrides.ts'
import { proofBars } from '../../views/receipt.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Check that feedback led to decisions, and decisions to real use',
  access: 'agent',
  input: z.strictObject({
    as_of: DateArgument.optional().describe('The last of the seven days; by default today'),
    strict: z.boolean().optional().describe('Exit 1 if the audit fails'),
  }),
  examples: ['audit weekly', 'audit weekly --as-of yesterday --strict'],
  run(tx, { as_of }) {
    const { audit, path } = writeAudit(tx, tx.clock.day(as_of))
    const { week, from, to, passed, chains, proof, claimed_only, samples, reactions } = audit
    return {
      week,
      passed,
      broken: chains.filter(({ broken }) => broken).map(({ root }) => root),
      scope_overlaps: audit.scope_overlaps.map(({ rule_ids }) => rule_ids),
      report: tx.absolute(path),
      from,
      to,
      chains: chains.length,
      problems: chains.flatMap(({ problems }) => problems),
      open: chains.flatMap(({ open }) => open),
      objected: reactions.objected.map(({ decision_id }) => decision_id),
      proof,
      claimed_only,
      samples,
      pad_accuracy: audit.pad_accuracy,
      overrides: audit.overrides,
      corrections_not_made: audit.corrections_not_made,
      numbers_unchanged: audit.numbers_unchanged,
    }
  },
  failure: ({ passed, broken }, { strict }) =>
    strict && !passed ? `the audit found ${counted(broken.length, 'broken chain')}` : undefined,
  view: ({ week, from, to, passed, chains, broken, problems, open, objected, proof, ...rest }, ui) => [
    ui.header('Audit', week, `${from} to ${to}`),
    '',
    passed
      ? ui.done(`Passed: ${counted(chains, 'chain')}, none broken`)
      : ui.failed(`Failed: ${broken.length} of ${counted(chains, 'chain')} broken`),
    problems.map(ui.bullet),
    open.length > 0 && [ui.section('Still open'), open.map(ui.bullet)],
    ui.section('Receipts this week'),
    proof.check + proof.quote + proof.claimed > 0 ? proofBars(proof, ui) : ui.remark('None.'),
    '',
    rest.claimed_only.length > 0 && ui.warning(`Resting on claims alone: ${rest.claimed_only.join(', ')}`),
    rest.scope_overlaps.map((pair) => ui.warning(`May conflict: ${pair.join(' and ')}`)),
    rest.overrides.map((override) => ui.warning(describeOverride(override))),
    rest.numbers_unchanged.map(({ feedback_id }) => ui.warning(`${feedback_id} holds a number, and changed none`)),
    objected.length > 0 && ui.warning(`You objected to ${objected.join(', ')}`),
    rest.pad_accuracy && ui.text(rest.pad_accuracy),
    ui.remark(ui.path(rest.report)),
  ],
})
