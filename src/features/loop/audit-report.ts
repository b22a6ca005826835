/** `audits/WEEK.json`, always in English, and `audits/WEEK.md` in the journal's language. */

import type { Day } from '../../core/days.ts'
import type { Transaction } from '../../journal/journal.ts'
import type { Label, Language } from '../../journal/settings.ts'
import { accuracyLine } from '../mood/accuracy.ts'
import { type Audit, auditWeek } from './audit.ts'
import { describeOverride } from './overrides.ts'
import { PROOFS } from './receipts.ts'

const WORDS = {
  title: { en: 'Weekly audit', zh: '每周核查' },
  passed: { en: '**Passed.** No chain is broken.', zh: '**通过。** 没有断开的链条。' },
  failed: {
    en: '**Failed.** Some of your feedback has not reached the work.',
    zh: '**未通过。** 有些反馈还没有落实。',
  },
  reminder: {
    en: 'Links between records are not enough: a rule counts only once a receipt shows that it was applied.',
    zh: '记录彼此相连还不够：要有凭据表明规则确实用上了，才算落实。',
  },
  broken: { en: 'Broken', zh: '断开的链条' },
  open: { en: 'Still open', zh: '尚在进行' },
  closed: { en: 'Closed without a receipt', zh: '无需凭据，已了结' },
  proof: { en: "Proof of this week's receipts", zh: '本周凭据的可信程度' },
  check: { en: 'Tested by the engine', zh: '引擎检验过' },
  quote: { en: 'Found in the note', zh: '在日记里找到了原文' },
  claimed: { en: "Only the agent's word", zh: '仅凭 AI 自述' },
  claimedOnly: { en: 'Rules that rest on claims alone', zh: '只有自述、从未证实的规则' },
  withoutReceipt: { en: 'Decisions with no receipt yet', zh: '还没有凭据的决定' },
  unverified: { en: 'Receipts that were not read back', zh: '未经回读核对的凭据' },
  samples: { en: 'Receipts to check for yourself', zh: '请抽查的凭据' },
  overrides: { en: 'Rules that were overridden', zh: '未遵守的规则' },
  unchanged: { en: 'Feedback that holds a number, and changed none', zh: '带有数字、却没有改动任何数字的反馈' },
  before: { en: 'Before', zh: '之前' },
  after: { en: 'After', zh: '之后' },
  overlaps: { en: 'Rules that may conflict', zh: '可能冲突的规则' },
  onlyOne: { en: 'only one was applied', zh: '只应用了其中一条' },
  reactions: { en: 'What you said of the decisions', zh: '你对这些决定的回应' },
  approved: { en: 'Approved', zh: '同意' },
  objected: { en: 'Objected', zh: '反对' },
  replied: { en: 'Replied, neither for nor against', zh: '有回应，但未表态' },
  silence: { en: 'No reply, which is not approval', zh: '没有回应（不等于同意）' },
  none: { en: 'None.', zh: '无。' },
} satisfies Record<string, Label>

const SHOWN_CHARACTERS = 400

/** Someone else's text as one line that Markdown will not act on. */
function plain(value: unknown): string {
  const text = typeof value === 'string' && value !== '' ? value : JSON.stringify(value ?? null)
  const shown = [...text.slice(0, 2 * SHOWN_CHARACTERS)].slice(0, SHOWN_CHARACTERS).join('')
  return `${shown}${shown === text ? '' : '…'}`.replace(/\s+/g, ' ').replace(/[\\<[`*]/g, '\\$&')
}

function markdown(audit: Audit, accuracy: string | undefined, language: Language): string {
  const word = (key: keyof typeof WORDS) => WORDS[key][language]
  const colon = language === 'zh' ? '：' : ': '
  const section = (title: keyof typeof WORDS, items: string[]) =>
    `## ${word(title)}\n\n${items.map((item) => `- ${item}`).join('\n') || word('none')}`
  const ifAny = (title: keyof typeof WORDS, items: string[]) => items.length > 0 && section(title, items)
  const findings = (kind: 'problems' | 'open' | 'closed') =>
    audit.chains.flatMap((chain) => chain[kind].map((finding) => plain(finding[language])))
  const samples = Object.values(audit.samples)
    .filter((receipt) => receipt !== null)
    .map(({ id, task, target, status, proof, before, after }) =>
      [
        `${id}${colon}${plain(task)} → ${plain(target)} (${plain(status)} · ${word(proof)})`,
        word('before') + colon + plain(before),
        word('after') + colon + plain(after),
      ].join('\n  - '),
    )
  const overlaps = audit.scope_overlaps.map(({ rule_ids, outputs, only_one_applied, scope_reason }) =>
    [
      rule_ids.map(plain).join(' + ') + (scope_reason ? colon + plain(scope_reason) : ''),
      ...outputs.map((output) => plain(output) + (only_one_applied.includes(output) ? ` (${word('onlyOne')})` : '')),
    ].join('\n  - '),
  )
  const reactions = (['approved', 'objected', 'replied', 'silence'] as const).flatMap((kind) => {
    const ids = audit.reactions[kind].map((said) => (typeof said === 'string' ? said : said.decision_id))
    return ids.length > 0 ? word(kind) + colon + ids.join(', ') : []
  })
  const parts = [
    `# ${word('title')} ${audit.week} (${audit.from} – ${audit.to})`,
    word(audit.passed ? 'passed' : 'failed'),
    word('reminder'),
    accuracy,
    section('broken', findings('problems')),
    section('open', findings('open')),
    ifAny('closed', findings('closed')),
    section(
      'proof',
      PROOFS.map((proof) => word(proof) + colon + audit.proof[proof]),
    ),
    section('claimedOnly', audit.claimed_only.map(plain)),
    section(
      'withoutReceipt',
      audit.decisions_without_receipt.map(({ decision_id }) => decision_id),
    ),
    section('unverified', audit.receipts_without_readback),
    ifAny(
      'overrides',
      audit.overrides.map((override) => plain(describeOverride(override, language))),
    ),
    ifAny(
      'unchanged',
      audit.numbers_unchanged.map(({ feedback_id, numbers }) => feedback_id + colon + numbers.join(', ')),
    ),
    section('samples', samples),
    ifAny('overlaps', overlaps),
    section('reactions', reactions),
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}

const english = (findings: Label[]) => findings.map(({ en }) => en)

/** Audits the week that ends on a day and writes both files. It returns what the JSON holds, and the Markdown's path. */
export function writeAudit(tx: Transaction, asOf: Day) {
  const audit = auditWeek(tx, asOf)
  const chains = audit.chains.map((chain) => ({
    ...chain,
    problems: english(chain.problems),
    open: english(chain.open),
    closed: english(chain.closed),
  }))
  const stored = { ...audit, chains, pad_accuracy: accuracyLine(tx, asOf) }
  const path = `audits/${audit.week}.md`
  tx.writeFile(`audits/${audit.week}.json`, `${JSON.stringify(stored, null, 2)}\n`)
  tx.writeFile(path, markdown(audit, accuracyLine(tx, asOf, tx.settings.language), tx.settings.language))
  return { audit: stored, path }
}
