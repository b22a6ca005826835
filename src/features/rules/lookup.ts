/** What a person does to one rule, by its id. */
import { EtraceError } from '../../core/errors.ts'
import { didYouMean } from '../../core/suggest.ts'
import type { Transaction } from '../../journal/journal.ts'
import { isActive, type Rule, type RuleBook, readRules, writeRules } from './rules.ts'

export function requireRule({ rules }: RuleBook, id: string): Rule {
  const rule = rules.find((candidate) => candidate.id === id)
  if (rule) return rule
  const guess = didYouMean(
    id,
    rules.map((candidate) => candidate.id),
  )
  throw new EtraceError('not_found', `id: no rule ${id}${guess}`, 'run "etrace rules list --all"')
}

/** Ends a rule and leaves its scope empty: the rule that it once replaced does not come back. */
export function retireRule(tx: Transaction, id: string, reason: string): { version: number; rule: Rule } {
  const book = readRules(tx)
  const rule = requireRule(book, id)
  if (!isActive(rule))
    throw new EtraceError(
      'conflict',
      `id: ${id} is already ${rule.status}`,
      'run "etrace rules list" for those in force',
    )
  book.version += 1
  rule.status = 'retired'
  rule.superseded_reason = reason
  rule.superseded_in_version = book.version
  rule.retired_at = tx.clock.timestamp
  writeRules(tx, book)
  return { version: book.version, rule }
}
