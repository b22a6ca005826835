/** Merges rules.json by rule id. No rule is dropped, and no version number that a rule holds is changed. */
import { isActive, type Rule, type RuleBook } from '../rules/rules.ts'
import { bothChanged, mapSides, type Sides } from './text.ts'

const expressed = (rule: Rule) => Date.parse(rule.expressed_at)

/** What makes two entries with one id the same rule, and not two that were given the same name. */
const origin = (rule: Rule) =>
  rule.source_feedback_id ? JSON.stringify([rule.source_feedback_id, rule.decision_id, rule.expressed_at]) : ''

function withRivals(rule: Rule, others: Rule[]): Rule {
  const all = [rule, ...others].flatMap(({ rivals = [], ...entry }) => [entry, ...rivals])
  const rivals = all.filter((entry, at) => at > 0 && all.findIndex((other) => origin(other) === origin(entry)) === at)
  return rivals.length > 0 ? { ...rule, rivals } : rule
}

function mergeRule(base: Rule | undefined, ours: Rule, theirs: Rule): Rule {
  const texts = mapSides({ base, ours, theirs }, (rule) => JSON.stringify(rule))
  if (!bothChanged(texts)) return texts.ours === texts.base ? theirs : ours
  const sameRule = origin(ours) === origin(theirs)
  // A rule never comes back into force, so the side that ended it knows more.
  const oursWins = sameRule ? isActive(theirs) && !isActive(ours) : expressed(ours) > expressed(theirs)
  const [winner, loser] = oursWins ? [ours, theirs] : [theirs, ours]
  const reworded = sameRule && winner.text === base?.text && { text: loser.text }
  return withRivals({ ...winner, ...reworded }, [loser])
}

export function mergeRules({ base, ours, theirs }: Sides<RuleBook>): RuleBook {
  const byId = (book: RuleBook) => new Map(book.rules.map((rule) => [rule.id, rule]))
  const [was, mine, other] = [byId(base), byId(ours), byId(theirs)]
  const onlyOurs = ours.rules.filter((rule) => !other.has(rule.id))
  const onlyTheirs = theirs.rules.filter((rule) => !mine.has(rule.id))
  const rules = [
    ...theirs.rules.map((rule) => mergeRule(was.get(rule.id), mine.get(rule.id) ?? rule, rule)),
    ...onlyOurs,
  ].map((rule) => ({ ...rule }))
  // Each added rule raises the version by one, wherever it was added.
  const version = Math.max(ours.version + onlyTheirs.length, theirs.version + onlyOurs.length)

  const newest = new Map<string, Rule>()
  for (const rule of rules.filter(isActive)) {
    const rival = newest.get(rule.scope)
    if (!rival || expressed(rule) >= expressed(rival)) newest.set(rule.scope, rule)
  }
  for (const rule of rules.filter(isActive)) {
    const winner = newest.get(rule.scope)
    if (!winner || winner === rule) continue
    rule.status = 'superseded'
    rule.superseded_by = winner.id
    rule.superseded_reason = `newer feedback on ${winner.scope}, expressed at ${winner.expressed_at}`
    rule.superseded_in_version = version
  }
  return { ...ours, ...theirs, version, rules }
}
