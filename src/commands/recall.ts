import * as z from 'zod'
import { longDay } from '../core/days.ts'
import { escapeRegex } from '../core/escape.ts'
import { listWindow, Text, within } from '../core/fields.ts'
import { counted } from '../core/wording.ts'
import { recall } from '../features/recall/recall.ts'
import { periodTitle, windowOf } from '../features/review/period.ts'
import { excerpt } from '../views/search.ts'
import { query } from './declaration.ts'

const LONGEST_QUESTION = 1000

const wholeWord = (word: string) => new RegExp(/^[a-z\d]+$/.test(word) ? `\\b${word}\\b` : escapeRegex(word), 'g')

export default query({
  summary: 'Find what the person wrote about something, from a plain question; the best passages and days come first',
  access: 'agent',
  input: z.strictObject({
    question: Text.max(LONGEST_QUESTION, `must have at most ${LONGEST_QUESTION} characters`).describe(
      'In plain words; a time in it, such as "last spring", counts',
    ),
    limit: within(1, 200).int().default(10).describe('How many passages, and how many days'),
    from: listWindow.from,
    to: listWindow.to,
  }),
  positionals: ['question'],
  freeText: 'question',
  examples: ['recall "what helps when I sleep badly?"', 'recall walks with Robin --from 2026-02-01 --limit 3'],
  run(folder, { question, limit, ...window }) {
    return recall(folder, { question, limit, ...windowOf(folder.clock, window) })
  },
  view({ question, period, passages, matched, unmatched }, ui) {
    const words = matched.map(wholeWord)
    return [
      ui.header(
        question,
        passages.length > 0 ? `${counted(passages.length, 'passage')}, the best first` : 'the journal does not say',
        period && `around ${periodTitle({ kind: 'range', ...period })}`,
      ),
      unmatched.length > 0 && ui.remark(`No note has: ${unmatched.join(', ')}`),
      passages.map(({ date, text }, at) => [
        date !== passages[at - 1]?.date && ui.section(longDay(date)),
        ui.quote(excerpt(text, words, ui)),
      ]),
    ]
  },
})
