/** `data/rules.json`. Nothing in it is ever deleted, and at most one rule is active in a scope. */

import * as z from 'zod'
import { formatInstant } from '../../core/clock.ts'
import { EtraceError, messageOf } from '../../core/errors.ts'
import { StoredTimestamp } from '../../core/fields.ts'
import { ascending } from '../../core/order.ts'
import { check, conforms } from '../../core/problems.ts'
import { WITHHELD } from '../../document/private.ts'
import { dayOfId } from '../../journal/ids.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { withProse } from '../../journal/prose.ts'
import { retellsWithheld } from '../loop/feedback-log.ts'

export const RULES_PATH = 'data/rules.json'

/** The blocks whose text an agent composes, and which a rule can therefore hold to a check. */
export const WRITTEN_BLOCKS = ['headline', 'xp', 'narrative'] as const
export type WrittenBlock = (typeof WRITTEN_BLOCKS)[number]

/** `*` is each of them. */
export const CHECKED_BLOCKS = [...WRITTEN_BLOCKS, '*'] as const

const StoredCheck = z.object({
  block: z.enum(CHECKED_BLOCKS),
  max_sentences: z.number().optional(),
  max_words: z.number().optional(),
  must_contain: z.array(z.string()).optional(),
  must_not_contain: z.array(z.string()).optional(),
})
export type RuleCheck = z.infer<typeof StoredCheck>

const StoredRule = z.object({
  id: z.string(),
  scope: z.string(),
  text: z.string(),
  expressed_at: StoredTimestamp,
  source_feedback_id: z.string().nullish(),
  added_in_version: z.number(),
  status: z.enum(['active', 'superseded', 'retired']),
  superseded_by: z.string().nullish(),
  superseded_reason: z.string().nullish(),
  superseded_in_version: z.number().nullish(),
  /** Absent from starter rules, and from those that the Python etrace wrote. */
  decision_id: z.string().optional(),
  check: StoredCheck.optional(),
  retired_at: StoredTimestamp.optional(),
})
export type Rule = z.infer<typeof StoredRule> & {
  /** Older rules that another machine made under the same id, as they were before the merge. */
  rivals?: Rule[]
}
export type NewRule = Pick<
  Rule,
  'id' | 'scope' | 'text' | 'expressed_at' | 'source_feedback_id' | 'decision_id' | 'check'
>

const StoredRules = z.object({ version: z.int().min(0), rules: z.array(StoredRule) })
export interface RuleBook {
  version: number
  rules: Rule[]
}

const damaged = (problems: string[]) =>
  new EtraceError(
    'damaged',
    problems.slice(0, 10).map((problem) => `${RULES_PATH}: ${problem}`),
    'mend the file by hand, or restore it from the last checkpoint',
  )

/** The file's content as stored, unknown fields included. */
export function parseRules(bytes: Uint8Array): RuleBook {
  let book: RuleBook
  try {
    book = JSON.parse(new TextDecoder().decode(bytes))
  } catch (error) {
    throw damaged([`not JSON: ${messageOf(error)}`])
  }
  if (conforms(StoredRules, book, bytes.length)) return book
  const outcome = check(StoredRules, book, { root: 'the top level' })
  throw damaged(outcome.ok ? [] : outcome.problems)
}

export const formatRules = (book: RuleBook): string => `${JSON.stringify(book, null, 2)}\n`

const RULE_PROSE = ['text', 'superseded_reason', 'check.must_contain', 'check.must_not_contain']

export const shownBook = (folder: Journal, book: RuleBook): RuleBook =>
  folder.audience === 'owner' ? book : { ...book, rules: book.rules.map((rule) => shownRule(folder, rule)) }

/** Without the words that it took from feedback which is private now. Its check still holds: see `testRules`. */
export function shownRule(folder: Journal, rule: Rule): Rule {
  const source = rule.source_feedback_id
  if (folder.audience === 'owner' || (!source && !rule.decision_id && !rule.superseded_reason)) return rule
  const outside = folder.whole.seenBy('outside')
  const show = (text: string) => {
    if (source && retellsWithheld(folder, [source], text)) return WITHHELD
    const day = source ? dayOfId(source) : undefined
    // The feedback may say in the open what another day says in private.
    return outside.shownText(text, []) === text || !day ? outside.shownText(text, []) : outside.shownText(text, [day])
  }
  const shown = withProse(rule, RULE_PROSE, show)
  return rule.rivals ? Object.assign(shown, { rivals: rule.rivals.map((rival) => shownRule(folder, rival)) }) : shown
}

/** Every rule there has been, in file order. Those of the whole journal may be changed and passed to `writeRules`. */
export function readRules(folder: Journal): RuleBook {
  const bytes = folder.readFile(RULES_PATH)
  return shownBook(folder, bytes ? parseRules(bytes) : { version: 0, rules: [] })
}

export function writeRules(tx: Transaction, book: RuleBook): void {
  if (tx.audience !== 'owner') throw new EtraceError('internal', `${RULES_PATH} was read without its private text`)
  tx.writeFile(RULES_PATH, formatRules(book))
}

export const isActive = (rule: Rule): boolean => rule.status === 'active'

/** The version and the rules in force, sorted by scope. It costs the same however many rules came before them. */
export const activeRules = (folder: Journal): RuleBook =>
  shownBook(
    folder,
    folder.whole.memo('active-rules', folder.stamp(RULES_PATH), () => {
      const { version, rules } = readRules(folder.whole)
      return { version, rules: rules.filter(isActive).sort((a, b) => ascending(a.scope, b.scope)) }
    }),
  )

/** `pad` of `pad:focus`. Rules with one prefix may speak of the same thing. */
export const scopePrefix = (scope: string): string => scope.split(':', 1)[0] ?? scope

/**
 * Adds a rule to the book and returns it as stored. In a scope the one expressed last wins, whichever was written
 * first, so the new rule may lose at once. `reason` is kept on the rule that it replaces.
 */
export function addRule(book: RuleBook, { decision_id, check, ...fields }: NewRule, reason?: string | null): Rule {
  book.version += 1
  const rule: Rule = {
    ...fields,
    added_in_version: book.version,
    status: 'active',
    superseded_by: null,
    superseded_reason: null,
    superseded_in_version: null,
    ...(decision_id && { decision_id }),
    ...(check && { check }),
  }
  const supersede = (loser: Rule, winner: Rule, why?: string | null) => {
    loser.status = 'superseded'
    loser.superseded_by = winner.id
    loser.superseded_reason = why || `newer feedback on ${winner.scope}, expressed at ${winner.expressed_at}`
    loser.superseded_in_version = book.version
  }
  const rival = book.rules.find((other) => isActive(other) && other.scope === rule.scope)
  if (rival && Date.parse(rival.expressed_at) > Date.parse(rule.expressed_at)) supersede(rule, rival)
  else if (rival) supersede(rival, rule, reason)
  book.rules.push(rule)
  return rule
}

/** Adds the preset's rules in the folder's language, and returns the version. */
export function addStarterRules({ whole: tx }: Transaction): number {
  const book = readRules(tx)
  const expressed_at = formatInstant(tx.clock.now, tx.clock.offsetAt(tx.clock.now))
  for (const { id, scope, text } of tx.preset.rules) {
    if (book.rules.some((rule) => rule.id === id)) continue
    addRule(book, { id, scope, text: text[tx.settings.language], expressed_at, source_feedback_id: null })
  }
  writeRules(tx, book)
  return book.version
}
