/** Shares the lines of a reply out among the questions that they answer. */
import { questionTagOf, type TypedLine } from './quoting.ts'

export interface Answer {
  /** Null for feedback that answers no question. */
  question_id: string | null
  text: string
}

interface Listed {
  question_ids: string[]
  decision_ids: string[]
}

const NUMBERED = /^\s*(\d{1,2})(?:[.):]\s|[.．、）：](?!\d))/

/** One answer for each question, in the order of the reply. */
export function answersOf(lines: TypedLine[], mail: Listed): Answer[] {
  const only = mail.question_ids.length === 1 ? (mail.question_ids[0] ?? null) : null
  // A number is ambiguous when the mail also numbers decisions, and is just a list when the person uses ids.
  const byNumber = mail.decision_ids.length === 0 && !lines.some(({ text }) => questionTagOf(text))
  const pieces: { question: string | null; lines: string[] }[] = []
  let place: string | null | undefined
  for (const { text, under } of lines) {
    if (text === '') {
      const open = pieces.at(-1)?.lines
      if (open && open.at(-1) !== '') open.push('')
      continue
    }
    const numbered =
      byNumber && !only && under === null ? mail.question_ids[Number(NUMBERED.exec(text)?.[1]) - 1] : undefined
    const named = questionTagOf(text) ?? numbered
    if (named || under !== place) {
      const quoted = under !== null && mail.question_ids.includes(under) ? under : undefined
      pieces.push({ question: named ?? quoted ?? (under?.startsWith('D-') ? null : only), lines: [] })
    }
    place = under
    pieces.at(-1)?.lines.push(text)
  }
  const texts = new Map<string | null, string>()
  for (const { question, lines } of pieces) {
    const earlier = texts.get(question)
    texts.set(question, `${earlier ? `${earlier}\n\n` : ''}${lines.join('\n').trim()}`)
  }
  return [...texts].map(([question_id, text]) => ({ question_id, text }))
}
