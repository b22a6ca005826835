/** Checks an agent's receipt against the folder. */

import { posix } from 'node:path'
import { isDay } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { blockText, contentOf, isAiBlock, type Note, parseNote } from '../../document/note.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { comparable, countIdeographs, holdsPhrase, wordsOf } from '../rules/measure.ts'
import { activeRules, WRITTEN_BLOCKS } from '../rules/rules.ts'
import { findDecision } from './decisions.ts'
import { describeBreach, testRules } from './enforce.ts'
import { findFeedback } from './feedback.ts'
import { isApplied, type Receipt, speaksFor, storeReceipt } from './receipts.ts'

/** A shorter quote could be in a block by chance. */
const LEAST_WORDS = 5
const LEAST_IDEOGRAPHS = 10

/** `2026-03-02`, `2026-03-02.md` or `2026-03-02#narrative`. */
const NAMED_BY_DAY = /^(\d{4}-\d\d-\d\d)(?:\.md)?(?:$|[#:\s])/
const UP_TO_EXTENSION = /^.*?\.(?:md|markdown|txt|jsonl?|svg|html|csv|toml)(?![\w/-]|\.\w)/i

function exists(folder: Journal, path: string): boolean {
  let directory = ''
  for (const name of path.split('/')) {
    const names = folder.listFiles(directory)
    if (!names.includes(`${name}/`)) return names.includes(name) && directory + name === path
    directory += `${name}/`
  }
  return true
}

/** The path in the folder that a target names, as in `journal/2026-03-02.md#narrative`. A target may also be prose. */
function pathIn(folder: Journal, target: string): string | undefined {
  const text = target.trim().replaceAll('\\', '/').replace(`${folder.root}/`, '')
  const day = NAMED_BY_DAY.exec(text)?.[1] ?? ''
  if (isDay(day) && folder.note(day)) return folder.notePath(day)
  const file = UP_TO_EXTENSION.exec(text)?.[0]
  const path = posix.normalize(file ?? text.replace(/[#\s].*/s, '')).replace(/\/$/, '')
  if (/^(?:\/|~\/|\.\.?(?:\/|$)|[a-z][a-z0-9+.-]*:)/i.test(path)) return undefined
  const [top = '', below] = path.split('/')
  if (below !== undefined && folder.listFiles('').includes(`${top}/`)) return path
  if (!file || !/\s/.test(file) || exists(folder, path)) return file && path
  return pathIn(folder, file.split(/[\s(]/).at(-1) ?? '')
}

function noteAt(folder: Journal, path: string): Note | undefined {
  const day = folder.dayOfPath(path)
  if (day) return folder.note(day)
  const isFile = folder.listFiles(posix.dirname(path)).includes(posix.basename(path))
  const bytes = isFile && /^(?!recovered\/).*\.md$/i.test(path) ? folder.readFile(path) : undefined
  return bytes && parseNote(bytes)
}

/** The key of the AI block that a quote proves: it is the whole block, or a long enough part of it. */
function blockProving(note: Note, text: string): string | undefined {
  const quote = comparable(text)
  const ideographs = countIdeographs(quote)
  const isLongEnough = ideographs / LEAST_IDEOGRAPHS + (wordsOf(quote).length - ideographs) / LEAST_WORDS >= 1
  return note.blocks.filter(isAiBlock).find((block) => {
    const content = comparable(contentOf(note, block))
    return quote !== '' && (content === quote || (isLongEnough && holdsPhrase(content, quote)))
  })?.key
}

export type Claim = Omit<Receipt, 'proof' | 'block' | 'rule_id' | 'reason' | 'recorded_at' | 'id'>

function claimProblems(folder: Journal, claim: Claim, path: string | undefined): string[] {
  const { version } = activeRules(folder)
  const unknown = (field: 'feedback_ids' | 'decision_ids', find: (folder: Journal, id: string) => unknown) =>
    claim[field].flatMap((id, at) => (find(folder, id) ? [] : `${field}[${at}]: ${id} is not stored`))
  return [
    ...(path && !exists(folder, path) ? [`target: there is no ${path} in the folder; write the output first`] : []),
    ...(claim.rule_version > version ? [`rule_version: must be within 0-${version}, got ${claim.rule_version}`] : []),
    ...unknown('feedback_ids', findFeedback),
    ...unknown('decision_ids', findDecision),
  ]
}

/** A rule cannot be receipted as applied by words that break its check, nor for a block that does. */
function refuseBroken(folder: Journal, claim: Claim, note: Note | undefined, proven: string | undefined): void {
  const rules = activeRules(folder).rules.filter((rule) => speaksFor(claim, rule, rule.decision_id ?? undefined))
  // Beside a rule without a check, the quote may be meant for that one.
  const isOnlyChecks = rules.every(({ check }) => check)
  const quote = claim.quote ?? claim.after
  const broken = WRITTEN_BLOCKS.filter((block) => isOnlyChecks || proven === `ai:${block}`).flatMap((block) => {
    const written = note ? blockText(note, `ai:${block}`) : ''
    const quoted = !proven && typeof quote === 'string' ? testRules(folder, block, quote) : []
    // A part of a text need not hold what the whole must.
    const ofQuote = quoted.map((each) => ({
      ...each,
      breaches: each.breaches.filter((how) => !how.startsWith('it lacks')),
    }))
    return [...(written ? testRules(folder, block, written) : []), ...ofQuote].filter(
      ({ rule, breaches }) => breaches.length > 0 && rules.some(({ id }) => id === rule.id),
    )
  })
  if (broken.length === 0) return
  throw new EtraceError(
    'rule_broken',
    [
      ...new Set(
        broken.map((verdict) => `status: is ${claim.status}, but the output ${describeBreach(folder, verdict)}`),
      ),
    ],
    'write the block again within the rule, or give the status "blocked"',
  )
}

/** Stores an agent's receipt with what the engine could find of it. */
export function addReceipt(tx: Transaction, claim: Claim): Receipt {
  const path = pathIn(tx, claim.target)
  refuseIfAny(claimProblems(tx, claim, path))
  for (const decision of claim.decision_ids.map((id) => findDecision(tx, id)))
    if (decision?.rule_changes.length && claim.rule_version < decision.rules_version)
      tx.warn(
        `rule_version ${claim.rule_version} is from before ${decision.id}, so the audit will call this chain broken`,
      )
  if (claim.decision_ids.length === 0) tx.warn('decision_ids is empty, so the audit counts this towards no decision')
  const quote = claim.quote ?? claim.after
  const note = path ? noteAt(tx, path) : undefined
  const block = note && typeof quote === 'string' ? blockProving(note, quote) : undefined
  if (isApplied(claim)) refuseBroken(tx, claim, note, block)
  const receipt = storeReceipt(tx, { ...claim, ...(block ? { proof: 'quote', block } : { proof: 'claimed' }) })
  if (note && !block && isApplied(receipt))
    tx.warn(
      `${receipt.id} is only claimed: ${claim.quote ? 'quote' : 'after'} is neither a whole AI block of ${path} nor ` +
        `${LEAST_WORDS} words (${LEAST_IDEOGRAPHS} Chinese characters) of one`,
    )
  return receipt
}
