/** The questions block and a mail repeat stored records, whose words may have been marked private since. */
import { WITHHELD } from '../../document/private.ts'
import { wordsTest } from '../../document/public-note.ts'
import type { Journal } from '../../journal/journal.ts'
import { allMemories, shareable } from '../memory/memories.ts'
import { readRules } from '../rules/rules.ts'
import { findDecision } from './decisions.ts'
import { findFeedback } from './feedback.ts'
import { findQuestion } from './questions.ts'

const CITED_ID = /\b[QDM]-\d{8}-[\w-]+/g
/** A line's indent and its mark stay, and so does the id that an answer has to name. */
const LINE = /^([ \t]*(?:(?:\d+\.|-) \[[^\]\s]+\] |[->] )?)(.+)$/gm

/** The texts that are shown with a question, a decision or a memory, in the same order for every audience. */
function textsOf(folder: Journal, id: string): (string | undefined)[] {
  if (id.startsWith('M')) {
    const memories = allMemories(folder).filter((memory) => memory.id === id)
    const kept = memories.filter(({ status }) => status !== 'forgotten')
    return (folder.audience === 'owner' ? memories : shareable(folder, kept)).map(({ text }) => text)
  }
  const question = id.startsWith('Q') && findQuestion(folder, id)
  if (question) return [question.evidence.text, question.uncertainty, question.follow_up?.text, ...question.candidates]
  const decision = id.startsWith('D') && findDecision(folder, id)
  if (!decision) return []
  const rules = decision.rule_changes.length > 0 ? readRules(folder).rules : []
  return [
    decision.decision,
    ...decision.feedback_ids.map((cited) => findFeedback(folder, cited)?.text),
    ...decision.rule_changes.map(({ rule_id }) => rules.find((rule) => rule.id === rule_id)?.text),
  ]
}

/** An outreach text without the lines that repeat what is withheld of the records that it names. */
export function withholdQuotes(shown: Journal, text: string): string {
  const hidden = [...new Set(text.match(CITED_ID))].flatMap((id) => {
    const seen = textsOf(shown, id)
    return textsOf(shown.whole, id).flatMap((stored, at) => (stored && stored !== seen[at] ? stored : []))
  })
  if (hidden.length === 0) return text
  const repeats = wordsTest(hidden, '')
  return text.replace(LINE, (line, mark, words) => (repeats(words) ? mark + WITHHELD : line))
}
